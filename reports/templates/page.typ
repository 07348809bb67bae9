// The PDF. The page arrives as a JSON tree, so no text in it is ever read as Typst markup.
#let given = json(bytes(sys.inputs.page))
#let brand = given.brand
#let accent = rgb(brand.ink)
#let soft = rgb("#56616f")
#let rule = rgb("#d9dee5")

#set document(title: given.title, author: if brand.name == "" { () } else { brand.name }, date: none)
#set page(
  paper: "a4",
  margin: (x: 1.8cm, top: 1.7cm, bottom: 2cm),
  background: place(top, rect(width: 100%, height: 5pt, fill: rgb(brand.colour))),
  footer: context text(8pt, soft, grid(
    columns: (1fr, auto),
    gutter: 1em,
    if brand.footer == "" { given.title } else { brand.footer },
    counter(page).display("1 / 1", both: true),
  )),
)
#set text(font: "Libertinus Serif", size: 10pt, fill: rgb("#1c2430"))
#set par(leading: .52em, spacing: .85em)
#set list(spacing: .6em)
#set enum(spacing: .6em)
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): set text(12.5pt, accent)
#show heading.where(level: 2): set block(above: 1.15em, below: .6em)
#show heading.where(level: 3): set text(10pt)
#show link: set text(accent)
#show raw.where(block: true): set text(6.5pt)
#show emph: set text(soft)
#show regex("-[$€£¥]\\d"): box // or a line could end with the minus sign

#let draw(node) = {
  if type(node) == str { return node }
  let kind = node.type
  if kind == "keys" {
    return grid(
      columns: node.keys.map(_ => 1fr),
      gutter: 2pt,
      inset: (x: 6pt, y: 7pt),
      fill: rgb(brand.wash),
      ..node.keys.map(((label, shown, note)) => stack(
        spacing: 5.5pt,
        text(8.5pt, soft, label),
        text(if node.keys.len() * calc.max(..node.keys.map(key => key.at(1).len())) > 70 { 10.5pt } else { 12.5pt }, accent, weight: "bold", shown),
        text(8pt, soft, note),
      )),
    )
  }
  let inner = node.children.map(draw)
  let body = [#inner.join()]
  if kind == "heading" { heading(level: node.level, body) }
  else if kind == "paragraph" { par(body) }
  else if kind == "code" { raw(block: node.tag == "pre", node.children.first()) }
  else if kind == "strong" { strong(body) }
  else if kind == "em" { emph(body) }
  else if kind == "cite" { link(label(node.target), super(typographic: false, size: .75em, baseline: -.3em, body)) }
  else if kind == "link" { link(node.target, body) }
  else if kind == "chart" { image(bytes(node.svg), width: 100%, alt: node.alt) }
  else if kind == "figures" { block(above: 1.1em, breakable: false, grid(columns: inner.map(_ => 1fr), gutter: 16pt, ..inner)) }
  else if kind == "bullet_list" { list(..inner) }
  else if kind == "ordered_list" { enum(..inner) }
  else if kind == "list_item" and "id" in node { [#metadata(none)#label(node.id)#body] }
  else if kind == "table" {
    let (head, ..rows) = node.rows
    set text(8.5pt)
    block(breakable: rows.len() > 13, above: .9em, below: .7em, table(
      columns: node.widths.map(width => width * 1fr),
      align: (x, y) => (if head.at(x).right { right } else { left }) + (if y == 0 and node.has_head { bottom } else { top }),
      stroke: (_, y) => (bottom: if y == 0 and node.has_head { .7pt } else { .4pt + rule }),
      inset: (x, _) => (left: if x == 0 { 0pt } else { 3pt }, right: if x + 1 == head.len() { 0pt } else { 3pt }, y: 3.4pt),
      ..if node.has_head { (table.header(..head.map(cell => text(8pt, soft, weight: "bold", draw(cell)))),) },
      ..rows.map(row => row.map(draw)).flatten(),
    ))
  }
  else { body }
}

#if brand.name != "" or brand.logo.len() > 0 {
  let logo = if brand.logo.len() > 0 { (image(bytes(brand.logo), height: .8cm, alt: "Logo"),) } else { () }
  block(below: 1.2em, grid(columns: logo.len() + 1, gutter: 8pt, align: horizon, ..logo, strong(brand.name)))
}
#let styles = given.blocks.map(node => node.at("style", default: none))
#let laid(n, node) = {
  let style = styles.at(n)
  if style == "subject" {
    show heading.where(level: 1): set text(11.5pt, accent)
    draw(node)
  } else if style == "headline" {
    set par(leading: .42em)
    block(above: .9em, below: 1.2em, text(19pt, draw(node)))
  } else if style == "findings" {
    set list(spacing: .8em)
    if styles.at(n + 1, default: none) == "beside" {
      grid(columns: (1.15fr, 1fr), gutter: 16pt, draw(node), draw(given.blocks.at(n + 1).children.first()))
    } else { draw(node) }
  } else if style == "sources" and node.type == "heading" {
    show heading.where(level: 2): set text(9.5pt, soft)
    draw(node)
  } else if style == "sources" {
    text(8.5pt, soft, par(node.children.enumerate(start: 1).map(((n, item)) => [\[#n\]~#draw(item)]).join(h(.8em))))
  } else if style == "note" {
    set text(8.5pt, soft)
    draw(node)
  } else if style != "beside" { draw(node) }
}
#for (n, node) in given.blocks.enumerate() {
  // A long table that is held would leave the page before it half empty.
  if node.at("is_held", default: false) and node.at("rows", default: ()).len() <= 14 and n + 1 < styles.len() {
    let space = if node.type == "table" { (above: .9em, below: .7em) } else { (above: 1.1em) }
    block(sticky: true, ..space, laid(n, node))
  } else { laid(n, node) }
}
#if given.appendix.len() > 0 {
  pagebreak()
  heading(level: 2, "Appendix")
  set text(9pt)
  for node in given.appendix { draw(node) }
}
