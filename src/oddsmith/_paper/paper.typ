// Sets the blocks of blocks.py. Everything arrives as JSON, so no text is ever read as markup.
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
#show heading.where(level: 1): set text(25pt, ink)
#show heading.where(level: 2): it => block(sticky: true, above: 1.25em, below: 0.65em, width: 100%,
  stroke: (bottom: 1pt + ink), inset: (bottom: 4pt), text(13.5pt, ink, it.body))

#let part(each) = if type(each) == str { each } else if "top" in each {
  math.equation(alt: each.alt, math.display(math.frac(text(font: "Libertinus Serif", each.top), text(font: "Libertinus Serif", each.bottom))))
} else if "base" in each { "(" + part(each.base) + ")" + super(each.power) } else { emph(each.letter) + sub(each.index) }

#let words(it) = {
  let tall = it.parts.any(each => type(each) != str and "letter" not in each)
  let joined = it.parts.map(each => if tall and type(each) != str { box(inset: (y: 0.6em), part(each)) } else { part(each) }).join(" ")
  if it.bold { strong([#joined]) } else { joined }
}
#let blank(width) = box(width: width, height: 0.9em, stroke: (bottom: 0.6pt))
#let writing(lines) = pdf.artifact(stack(..range(lines).map(_ => block(width: 100%, height: 0.72cm, stroke: (bottom: 0.4pt + rule)))))
#let picture(it) = layout(room => {
  let drawn(..size) = image(bytes(it.svg), format: "svg", alt: it.alt, ..size)
  let tall = drawn(height: it.height * 1cm)
  align(center, if measure(tall).width > room.width { drawn(width: 100%) } else { tall })
})

#let record(it) = block(breakable: false, {
  it.text
  let across = if it.titles.len() <= 2 { 10 } else { it.games }
  for first in range(0, it.games, step: across) {
    let games = range(first, calc.min(first + across, it.games))
    table(columns: (5.4cm,) + (1fr,) * games.len(), inset: (x: 5pt, y: 7pt), stroke: 0.5pt + faint,
      align: (x, _) => horizon + if x == 0 { left } else { center }, fill: (_, y) => if y == 0 { shade },
      table.header([*Game*], ..games.map(game => strong(str(game + 1)))),
      ..it.titles.map(title => (text(9.5pt, title),) + ([],) * games.len()).flatten())
  }
})

#let card(it, number, side) = {
  let size = it.headings.len()
  let square = side / size
  block(breakable: false, width: side, {
    table(columns: (square,) * size, rows: (square * 0.8, square), align: center + horizon, inset: 0pt, stroke: 0.8pt,
      fill: (_, y) => if y == 0 { shade },
      table.header(..it.headings.map(each => text(square * 0.55, weight: "bold", each))),
      ..it.cards.at(number).map(each => text(square * if each == "FREE" { 0.26 } else { 0.48 }, each)))
    v(-0.3em)
    text(9.5pt)[*Card #(number + 1)* #h(1fr) Seed #it.seed]
  })
}

#let cards(it) = {
  let (wide, high) = if data.paper == "a4" { (17.2cm, 26cm) } else { (17.7cm, 24.2cm) }
  let side = calc.min(wide / it.across - 0.6cm, (high / it.down - 1.3cm) / (1 + 0.8 / it.headings.len()))
  for numbers in range(it.cards.len()).chunks(it.across * it.down) {
    pagebreak(weak: true)
    grid(columns: (1fr,) * it.across, rows: high / it.down, align: center + horizon, ..numbers.map(each => card(it, each, side)))
  }
}

#let set-blocks(blocks) = for it in blocks {
  if it.kind == "title" {
    pagebreak(weak: true)
    grid(columns: (1fr, auto), align: bottom, heading(level: 1, it.text), text(12pt, weight: "bold", it.aside))
    if it.names { block(above: 1.2em)[Name #blank(8cm) #h(1fr) Date #blank(4cm)] }
    v(0.3em)
  } else if it.kind == "heading" { heading(level: 2, it.text)
  } else if it.kind == "line" { par([#words(it)])
  } else if it.kind == "note" { par(text(9.5pt, faint, it.text))
  } else if it.kind == "step" { block(sticky: true, par(strong(it.title + ". ") + it.text))
  } else if it.kind == "code" { block(fill: luma(245), inset: 7pt, width: 100%, text(font: "DejaVu Sans Mono", 9pt, it.text))
  } else if it.kind == "list" { list(..it.items)
  } else if it.kind == "figure" { picture(it)
  } else if it.kind == "sheet" { grid(columns: (1fr, 1fr), gutter: 0.5cm, ..it.figures.map(picture))
  } else if it.kind == "record" { record(it)
  } else if it.kind == "cards" { cards(it)
  } else if it.kind == "columns" { columns(it.count, set-blocks((it.body,)))
  } else if it.kind == "beside" {
    if it.right == () { set-blocks(it.left) } else {
      block(breakable: it.left.len() == 1, grid(columns: (1fr, 7cm), gutter: 0.6cm, set-blocks(it.left), set-blocks(it.right)))
    }
  } else if it.kind == "table" {
    set text(9.5pt)
    let wide = it.at("wide", default: false)
    block(breakable: wide, table(columns: if wide { (auto, auto, 1fr) } else { it.rows.first().len() }, stroke: 0.4pt + rule,
      inset: (x: 5pt, y: if wide { 6pt } else { 4pt }), align: horizon,
      table.header(..it.rows.first().map(each => strong([#words(each)]))),
      ..it.rows.slice(1).flatten().map(each => table.cell(fill: if each.bold { shade }, [#words(each)]))))
  } else if it.kind == "working" {
    pad(left: 0.85cm, block(stroke: (left: 1.5pt + rule), inset: (left: 9pt), text(10pt, set-blocks(it.blocks))))
  } else if it.kind == "task" {
    let below = if it.answer == () { writing(it.lines + if it.figure == () { 0 } else { 1 }) } else { set-blocks(it.answer) }
    let body = par(it.text) + below
    block(breakable: false, above: 1em, width: 100%, grid(columns: (0.85cm, 1fr) + (6cm,) * it.figure.len(), column-gutter: (0pt, 0.5cm),
      text(ink, weight: "bold", str(it.number) + "."), body, ..it.figure.map(each => set-blocks((each,)))))
  }
}

#set-blocks(data.blocks)
