"""`--save-news`: the web news of a report, kept in the user's graph."""

import logging

from kgreport.core.evidence import Evidence
from kgreport.core.records import ArticleRecord
from kgreport.kg.connection import Graph
from kgreport.kg.write import loading
from kgreport.kg.write.refreshing import Changes, refresh

SOURCE = "web news"
log = logging.getLogger(__name__)


def save_news(graph: Graph, evidence: Evidence) -> None:
    if evidence.kind == "company" and not evidence.dossier.in_graph:
        log.warning("No news was saved, since the graph does not have this company.")
        return
    rows = [
        loading.article_row(ArticleRecord.of(article, ()), {company.id: None})
        for company in evidence.leaders
        for article in company.articles
        if article.origin == "web"
    ]
    graph.write("load/articles", rows=rows, source=SOURCE)
    if graph.freshness:
        refresh(graph, Changes(graph))
    log.info("New articles saved in the graph %r: %d", graph.info.name, len(rows))
