BEGIN TRANSACTION;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    pupil INTEGER NOT NULL, key TEXT NOT NULL, source TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, pupil, key));
INSERT INTO "entries" VALUES(1,1,1,'game 1','device',0);
INSERT INTO "entries" VALUES(2,1,2,'game 1','device',0);
INSERT INTO "entries" VALUES(3,1,1,'real a','real',0);
INSERT INTO "entries" VALUES(4,2,1,'game 1','device',0);
INSERT INTO "entries" VALUES(5,2,2,'game 1','device',0);
INSERT INTO "entries" VALUES(6,2,1,'real a','real',0);
INSERT INTO "entries" VALUES(7,3,2,'round 1','claim',0);
INSERT INTO "entries" VALUES(8,4,2,'round 1','claim',0);
CREATE TABLE pupils (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, device TEXT NOT NULL,
    name TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (room, number), UNIQUE (room, device));
INSERT INTO "pupils" VALUES(1,1,'a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','Calm Dolphin',0);
INSERT INTO "pupils" VALUES(1,2,'16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4','Jolly Newt',0);
INSERT INTO "pupils" VALUES(2,1,'a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','Clever Wren',0);
INSERT INTO "pupils" VALUES(2,2,'16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4','Keen Heron',0);
INSERT INTO "pupils" VALUES(3,1,'a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','Sunny Eagle',0);
INSERT INTO "pupils" VALUES(3,2,'16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4','Clever Otter',0);
INSERT INTO "pupils" VALUES(4,1,'a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','Mighty Lemur',0);
INSERT INTO "pupils" VALUES(4,2,'16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4','Bold Toucan',0);
CREATE TABLE results (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, room INTEGER NOT NULL, pupil INTEGER NOT NULL,
    name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (entry, name));
INSERT INTO "results" VALUES(1,1,1,'win','false');
INSERT INTO "results" VALUES(1,1,1,'rolls','10');
INSERT INTO "results" VALUES(2,1,2,'win','false');
INSERT INTO "results" VALUES(2,1,2,'rolls','3');
INSERT INTO "results" VALUES(3,1,1,'rolls','1');
INSERT INTO "results" VALUES(4,2,1,'enters','true');
INSERT INTO "results" VALUES(4,2,1,'entrance','2');
INSERT INTO "results" VALUES(4,2,1,'red','1');
INSERT INTO "results" VALUES(4,2,1,'green','5');
INSERT INTO "results" VALUES(4,2,1,'blue','6');
INSERT INTO "results" VALUES(4,2,1,'posts','[1, 5, 6]');
INSERT INTO "results" VALUES(5,2,2,'enters','true');
INSERT INTO "results" VALUES(5,2,2,'entrance','3');
INSERT INTO "results" VALUES(5,2,2,'red','1');
INSERT INTO "results" VALUES(5,2,2,'green','4');
INSERT INTO "results" VALUES(5,2,2,'blue','5');
INSERT INTO "results" VALUES(5,2,2,'posts','[1, 4, 5]');
INSERT INTO "results" VALUES(6,2,1,'enters','true');
INSERT INTO "results" VALUES(7,3,2,'round','1');
INSERT INTO "results" VALUES(7,3,2,'calls','12');
INSERT INTO "results" VALUES(7,3,2,'cards','2');
INSERT INTO "results" VALUES(7,3,2,'earliest','4');
INSERT INTO "results" VALUES(8,4,2,'round','1');
INSERT INTO "results" VALUES(8,4,2,'calls','75');
INSERT INTO "results" VALUES(8,4,2,'cards','2');
INSERT INTO "results" VALUES(8,4,2,'earliest','19');
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, secret TEXT NOT NULL UNIQUE, opened TEXT NOT NULL,
    game TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL, seed TEXT NOT NULL, result TEXT NOT NULL,
    calling INTEGER NOT NULL, paused INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 1,
    calls INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 1, stage INTEGER NOT NULL DEFAULT 1);
INSERT INTO "rooms" VALUES(1,'7T627D4P','MF5TO-sGgndYZaK6rKIOJUgdZJrAxAyk','2026-12-26','craps','Craps','[["set.sides", "8"]]','cc26ab36d7a7eae1e82bac76b3e620d0','rolls',0,0,1,0,6,1);
INSERT INTO "rooms" VALUES(2,'4MBHQNZK','F5QHeEJ9aJqv3-Ab7RPhn3wjb9FSBEKI','2026-12-26','spies','Spies','[["set.variation", "true"], ["as.spy", "random"], ["as.guards", "random"]]','707327965d46af20bfbc3621eb45dc96','enters',0,0,1,0,6,1);
INSERT INTO "rooms" VALUES(3,'XZMZQKPA','TLirkcXRY5Fa4fDcE9QmrV9PwOQ9tHQp','2026-12-26','bingo','Bingo','[["set.size", "3"], ["set.per_column", "4"]]','61ab999e421374e7739d440c551bba31','calls',1,0,2,3,20,18);
INSERT INTO "rooms" VALUES(4,'YZQBFCW2','1MxlheR3MHFLX6e6CY9Vp7XbaC5DByWy','2026-12-26','bingo','Bingo','[]','72bca2c70a53634c78ffdd7f434fec87','calls',1,0,2,3,83,81);
CREATE INDEX latest ON entries (room, removed, id);
CREATE INDEX counting ON results (room, name, value, pupil);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',4);
INSERT INTO "sqlite_sequence" VALUES('entries',8);
COMMIT;
PRAGMA application_id = 1331979379;
PRAGMA user_version = 1;
