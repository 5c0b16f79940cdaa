// Sets the blocks that paper.py sends. Everything arrives as JSON, so no text is ever read as markup.
#let data = json(bytes(sys.inputs.data))
#let (ink, faint, rule, shade) = (rgb("#17375e"), luma(85), luma(170), luma(228))

#set document(title: data.title)
#set text(font: "Libertinus Serif", size: 11pt, lang: "en")
#set par(leading: 0.58em, spacing: 0.8em)
#set page(paper: data.paper, margin: (x: 1.9cm, top: 1.7cm, bottom: 1.9cm), footer: context {
  set text(8.5pt, faint)
  data.footer + h(1fr) + counter(page).display()
})
#set list(spacing: 0.7em)
#show heading.where(level: 1): set text(22pt, ink)
#show heading.where(level: 2): it => block(sticky: true, above: 1.25em, below: 0.65em, width: 100%,
  stroke: (bottom: 1pt + ink), inset: (bottom: 4pt), text(13.5pt, ink, it.body))

// Text

#let term(it) = if type(it) == str {
  it
} else if "top" in it {
  let digits(each) = text(font: "Libertinus Serif", each)
  box(inset: (y: 0.6em), math.equation(alt: it.alt, math.display(math.frac(digits(it.top), digits(it.bottom)))))
} else if "base" in it {
  "(" + term(it.base) + ")" + super(it.power)
} else {
  emph(it.letter) + sub(it.index)
}

#let bracketed(body) = [(#body)]
#let styles = (
  strong: strong,
  faint: text.with(fill: faint),
  code: text.with(font: "DejaVu Sans Mono", size: 0.8em),
  marked: strong,
  key: text.with(fill: rgb("#b84a10")),
  best: strong,
  theory: bracketed,
  estimate: bracketed,
)

#let words(it) = if type(it) == str {
  [#it]
} else if type(it) == array {
  [#it.map(words).join()]
} else if "formula" in it {
  [#it.formula.map(term).join(" ")]
} else {
  styles.at(it.style)(words(it.text))
}

#let tones = (
  plain: par,
  answer: body => par(strong(body)),
  indented: body => pad(left: 1em, par(body)),
  note: body => par(text(9.5pt, faint, body)),
  caution: body => par(emph(body)),
  alarm: body => par(strong(body)),
  code: body => par((styles.code)(body)),
)

// Blocks that hold no others

#let blank(width) = box(width: width, height: 0.9em, stroke: (bottom: 0.6pt))

#let title(it) = {
  pagebreak(weak: true)
  grid(columns: (1fr, auto), align: bottom, heading(level: 1, it.text), text(12pt, weight: "bold", it.aside))
  if it.has_name_line { block(above: 1.2em)[Name #blank(8cm) #h(1fr) Date #blank(4cm)] }
  v(0.3em)
}

#let space(it) = {
  let line-height = 0.72cm
  let room = block.with(width: 100%, height: it.lines * line-height)
  let squared = tiling(size: (0.36cm, 0.36cm), rect(width: 100%, height: 100%, stroke: 0.3pt + shade))
  pdf.artifact(if it.look == "box" {
    room(stroke: 0.4pt + rule, radius: 3pt)
  } else if it.look == "axes" {
    pad(left: 0.72cm, bottom: 0.4cm, room(stroke: (left: 0.8pt, bottom: 0.8pt), fill: squared))
  } else {
    let ruled = block(width: 100%, height: line-height, stroke: (bottom: 0.4pt + rule))
    stack(..range(it.lines).map(_ => ruled))
  })
}

#let picture(it) = layout(room => {
  let drawn(..size) = image(bytes(it.svg), format: "svg", alt: it.alt, ..size)
  let tall = drawn(height: it.height * 1cm)
  align(center, if measure(tall).width > room.width { drawn(width: 100%) } else { tall })
})

// The first column is as wide as its words, up to a limit, and the others share the rest.
#let form(it) = context {
  set text(9.5pt)
  let names = (strong(words(it.header.first())), ..it.rows.map(row => words(row.first().text)))
  let widest = calc.max(..names.map(each => measure(each).width))
  block(breakable: false, table(
    columns: (calc.min(5.4cm, widest + 12pt),) + (1fr,) * (it.header.len() - 1),
    inset: (_, y) => (x: 5pt, y: if y == 0 { 4.5pt } else { 8pt }), stroke: 0.5pt + faint,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    fill: (_, y) => if y == 0 { shade },
    table.header(..it.header.map(each => strong(words(each)))),
    ..it.rows.flatten().map(cell => words(cell.text)),
  ))
}

#let rows(it) = {
  set text(9.5pt)
  let count = if it.rows == () { it.header.len() } else { it.rows.first().len() }
  let is-long = it.look == "long"
  let cell(each) = if each.is_shaded { table.cell(fill: shade, strong(words(each.text))) } else { words(each.text) }
  block(breakable: is-long or it.rows.len() > 12, table(
    columns: if is-long { (auto,) * (count - 1) + (1fr,) } else { count },
    stroke: 0.4pt + rule, inset: (x: 5pt, y: if is-long { 6pt } else { 4pt }), align: horizon,
    table.header(..it.header.map(each => strong(words(each)))),
    ..it.rows.flatten().map(cell),
  ))
}

#let shrunk-to-fit(body) = layout(room => {
  let needed = measure(body).width
  if needed <= room.width { body } else { scale(room.width / needed * 100%, reflow: true, box(width: needed, body)) }
})

// A sample space or a two-way table. A cell that counts is shaded and ticked, and one left out is struck through.
#let sample-space(it) = {
  let tick = curve(stroke: 0.9pt + ink, curve.move((0pt, 2.5pt)), curve.line((1.7pt, 4.5pt)), curve.line((5pt, 0pt)))
  let across = it.column_names.len()
  let (wide, high) = if it.has_totals { (1.7cm, 0.8cm) } else if across > 8 { (0.8cm, 0.65cm) } else { (1.1cm, 0.8cm) }
  let name(each) = table.cell(inset: 4pt, text(ink, strong(each)))
  let title(each, ..span) = table.cell(inset: 4pt, align: center + bottom, ..span, text(9pt, faint, each))
  let cell(each) = {
    let body = if each.mark == "lit" { strong(each.text) } else { [#each.text] }
    if each.mark == "out" { body = text(luma(110), if it.has_totals { body } else { strike(body) }) }
    if each.mark == "void" { body = text(16pt, luma(110), "×") }
    if each.note != "" { body = stack(spacing: 2.5pt, body, text(7pt, each.note)) }
    let fill = if each.mark == "lit" { rgb("#ffe08a") }
    table.cell(fill: fill, stroke: 0.5pt + faint, inset: (x: 3pt, y: 0pt),
      context box(width: calc.max(wide - 6pt, measure(body).width), height: high, {
        if each.mark == "lit" { place(top + right, dx: 1.5pt, dy: 1.5pt, tick) }
        align(center + horizon, body)
      }))
  }
  let has-rows = it.row_title != ""
  let corner = if has-rows { (title(it.row_title, rowspan: 2),) } else { () }
  let rows = it.row_names.zip(it.cells).map(((row, cells)) => if has-rows { (name(row),) } + cells.map(cell))
  set text(10pt)
  block(breakable: false, width: 100%, align(center, shrunk-to-fit(table(
    columns: across + corner.len(), stroke: none, align: center + horizon,
    table.header(..corner, title(it.column_title, colspan: across), ..it.column_names.map(name)),
    ..rows.flatten(),
  ))))
}

// A word is made smaller until it fits its square.
#let square(word, side, size) = text(calc.min(size, side * 1.4 / calc.max(1, word.clusters().len())), word)

#let card(it, width, height) = {
  let across = it.rows.first().len()
  let heights = it.rows.map(_ => 1)
  if it.headings != () { heights.insert(0, 0.8) }
  let side = calc.min(width / across, height / heights.sum())
  let cells = it.rows.flatten().map(each => square(each, side * 0.75, side * 0.48))
  if it.headings != () {
    let headings = it.headings.map(each => table.cell(fill: shade, strong(square(each, side, side * 0.55))))
    cells.insert(0, table.header(..headings))
  }
  block(breakable: false, width: side * across, {
    table(columns: (side,) * across, rows: heights.map(each => each * side), align: center + horizon, inset: 0pt,
      stroke: 0.8pt, ..cells)
    v(-0.3em)
    text(9.5pt)[*#it.caption* #h(1fr) #it.aside]
  })
}

#let cards(it) = {
  let (wide, high) = if data.paper == "a4" { (17.2cm, 26cm) } else { (17.7cm, 24.2cm) }
  // Typst hashes all that a function mentions whenever one is made. One that mentioned `it` on every page would make
  // the time grow as the square of the number of cards.
  let (width, height) = (wide / it.across - 0.6cm, high / it.down - 1.3cm)
  for on-page in it.cards.chunks(it.across * it.down) {
    pagebreak(weak: true)
    grid(columns: (1fr,) * it.across, rows: high / it.down, align: center + horizon,
      ..on-page.map(each => card(each, width, height)))
  }
}

// Blocks that hold others. Each is given `show-all`, which sets a list of blocks.

#let section(it, show-all) = {
  if it.title != "" { block(sticky: true, par(strong(words(it.title)))) }
  let body = show-all(it.blocks)
  if it.at("sticks", default: false) and it.blocks != () { block(sticky: true, width: 100%, body) } else { body }
}

// A step's title runs on into its first paragraph. A diagram stays on one page with its words and its sums.
#let step(it, show-all) = {
  let (opening, rest) = (strong(words(it.title) + ". "), it.blocks)
  if rest != () and rest.first().kind == "paragraph" { opening += words(rest.remove(0).text) }
  let body = block(sticky: rest != (), par(opening)) + show-all(rest)
  if rest.any(each => each.kind in ("figure", "grid")) { block(breakable: false, width: 100%, body) } else { body }
}

#let working(it, show-all) = pad(left: 0.85cm, block(stroke: (left: 1.5pt + rule), inset: (left: 9pt), {
  set text(10pt)
  for each in it.steps { step(each, show-all) }
}))

// What may not break, and is taller than a page, would run off its foot.
#let is-too-tall(body) = measure(body, width: 17cm).height > 21cm

// A question stays on one page with all that a pupil writes in. In a key, the sums after its diagram may run on.
#let exercise(it, show-all) = {
  let diagram = it.below.position(each => each.kind in ("figure", "grid"))
  let may-run-on = diagram != none and it.figure == () and it.below.all(each => each.kind != "space")
  let kept = if may-run-on { diagram + 1 } else { it.below.len() }
  let cells = (text(ink, weight: "bold", str(it.number) + "."), par(it.text) + show-all(it.below.slice(0, kept)))
  let widths = (0.85cm, 1fr)
  if it.figure != () {
    cells.push(show-all(it.figure))
    widths.push(6cm)
  }
  let body = grid(columns: widths, column-gutter: (0pt, 0.5cm), ..cells)
  context block(breakable: is-too-tall(body), sticky: it.at("stays-with-next", default: false), above: 1em,
    width: 100%, body)
  if kept < it.below.len() { pad(left: 0.85cm, show-all(it.below.slice(kept))) }
}

// Ties the last question of each sheet to the one before it and to any note after it, so that it never has a page to
// itself. A sheet starts at a title.
#let with-no-lone-question(blocks) = {
  let (questions-after, is-last) = (0, true)
  for at in range(blocks.len()).rev() {
    let kind = blocks.at(at).kind
    if kind == "exercise" {
      blocks.at(at).stays-with-next = questions-after < 2 and not is-last
      questions-after += 1
    }
    is-last = kind == "title"
    if is-last { questions-after = 0 }
  }
  blocks
}

// A list of rules may run over a page, but anything else stays with its figure.
#let beside(it, show-all) = if it.right == () { show-all(it.left) } else {
  block(breakable: it.left.all(each => each.kind == "items"),
    grid(columns: (1fr, 7cm), gutter: 0.6cm, show-all(it.left), show-all(it.right)))
}

#let show-all(blocks) = for it in blocks {
  let setters = (
    title: title,
    heading: it => heading(level: 2, it.text),
    paragraph: it => tones.at(it.tone)(words(it.text)),
    preformatted: it => block(fill: luma(245), inset: 7pt, width: 100%, text(font: "DejaVu Sans Mono", 9pt, it.text)),
    items: it => if it.is_numbered { enum(..it.items.map(words)) } else { list(..it.items.map(words)) },
    table: it => if it.look == "form" { form(it) } else { rows(it) },
    figure: picture,
    grid: sample-space,
    space: space,
    cards: cards,
    section: it => section(it, show-all),
    working: it => working(it, show-all),
    exercise: it => exercise(it, show-all),
    beside: it => beside(it, show-all),
    gallery: it => grid(columns: (1fr, 1fr), gutter: 0.5cm, ..it.blocks.map(each => show-all((each,)))),
    columns: it => columns(it.count, show-all(it.blocks)),
  )
  setters.at(it.kind)(it)
}

#show-all(with-no-lone-question(data.blocks))
