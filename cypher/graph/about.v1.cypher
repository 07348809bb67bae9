// What a graph made by kgreport says about itself. Other graphs give no row.
MATCH (mark:KgreportGraph)
RETURN mark.format AS format, mark.edition AS edition, mark.asOf AS as_of, mark.scope AS scope,
       coalesce(mark.credits, []) AS credits
