BEGIN TRANSACTION;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    pupil INTEGER NOT NULL, key TEXT NOT NULL, source TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, pupil, key));
INSERT INTO "entries" VALUES(1,1,1,'game 1','device',0);
CREATE TABLE pupils (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, device TEXT NOT NULL,
    name TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (room, number), UNIQUE (room, device));
INSERT INTO "pupils" VALUES(1,1,'b135be3e959c50d69c417401e553727ad606358ef7bf7df6aa593400cd778a01','Calm Yak',0);
CREATE TABLE results (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, room INTEGER NOT NULL, pupil INTEGER NOT NULL,
    name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (entry, name));
INSERT INTO "results" VALUES(1,1,1,'win','true');
INSERT INTO "results" VALUES(1,1,1,'share','{"fraction": "1/3"}');
INSERT INTO "results" VALUES(1,1,1,'posts','[1, 2]');
INSERT INTO "results" VALUES(1,1,1,'none','null');
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, secret TEXT NOT NULL UNIQUE, opened TEXT NOT NULL,
    game TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL, seed TEXT NOT NULL, result TEXT NOT NULL,
    calling INTEGER NOT NULL, paused INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 1,
    calls INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 1, stage INTEGER NOT NULL DEFAULT 1);
INSERT INTO "rooms" VALUES(1,'ABCD2345','a secret','2026-12-25','craps','Craps','[["set.sides", "8"]]','00','win',0,0,1,0,4,2);
CREATE INDEX latest ON entries (room, removed, id);
CREATE INDEX counting ON results (room, name, value, pupil);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',1);
INSERT INTO "sqlite_sequence" VALUES('entries',1);
COMMIT;
PRAGMA application_id = 1331979379;
PRAGMA user_version = 1;
