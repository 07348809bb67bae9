// The PDF. The page arrives as a JSON tree, so no text in it is ever read as Typst markup.
#let given = json(bytes(sys.inputs.page))
#let accent = rgb("#17557f")
#let soft = rgb("#5b6675")
#let rule = rgb("#d9dee5")

#set document(title: given.title, date: none)
#set page(
  paper: "a4",
  margin: (x: 2.1cm, y: 2.2cm),
  footer: context text(8.5pt, soft)[#given.title #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#set text(font: "Libertinus Serif", size: 10.5pt, fill: rgb("#1c2430"))
#set list(spacing: .8em)
#show heading.where(level: 1): set text(21pt)
#show heading.where(level: 2): set text(14pt, accent)
#show heading.where(level: 2): set block(above: 1.5em, below: .8em)
#show link: set text(accent)
#show raw.where(block: true): set text(6.5pt)
#show emph: set text(soft)

#let draw(node) = {
  if type(node) == str { return node }
  let inner = node.children.map(draw)
  let body = [#inner.join()]
  let kind = node.type
  if kind == "heading" { heading(level: node.level, body) }
  else if kind == "paragraph" { body + parbreak() }
  else if kind == "code" { raw(block: node.tag == "pre", node.children.first()) }
  else if kind == "strong" { strong(body) }
  else if kind == "em" { emph(body) }
  else if kind == "cite" { link(label(node.target), super(typographic: false, body)) }
  else if kind == "link" { link(node.target, body) }
  else if kind == "chart" { block(above: 1.4em, below: 1.4em, image(bytes(node.svg), width: 11.5cm)) }
  else if kind == "bullet_list" { list(..inner) }
  else if kind == "ordered_list" { enum(..inner) }
  else if kind == "list_item" and "id" in node { [#metadata(none)#label(node.id)#body] }
  else if kind == "table" {
    let rows = node.children.map(part => part.children).flatten()
    let head = rows.first().children
    set text(9pt)
    block(breakable: rows.len() > 12, table(
      columns: node.widths.map(width => width * 1fr),
      align: (x, y) => (if head.at(x).right { right } else { left }) + (if y == 0 { bottom } else { top }),
      stroke: (_, y) => (bottom: if y == 0 { .8pt } else { .4pt + rule }),
      inset: (x: 4pt, y: 5pt),
      table.header(..head.map(cell => text(8pt, soft, weight: "bold", draw(cell)))),
      ..rows.slice(1).map(row => row.children.map(draw)).flatten(),
    ))
  }
  else { body }
}

#for node in given.blocks {
  let style = node.at("style", default: none)
  if style == "findings" {
    block(fill: rgb("#f2f6fa"), stroke: (left: 2.5pt + accent), inset: 10pt, width: 100%, draw(node))
  } else if style == "small" { text(9pt, soft, draw(node)) } else { draw(node) }
}
