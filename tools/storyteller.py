"""The stories of some companies, with the embedding model where it can be had."""

from collections.abc import Sequence

from kgreport.core.companies import Company
from kgreport.core.settings import Settings
from kgreport.core.text.injections import without_orders
from kgreport.news.grouping import Vector
from kgreport.news.stories import stories
from kgreport.sources import embeddings


class Storyteller:
    def __init__(self, settings: Settings) -> None:
        self._cache = settings.cache
        self.is_plain = False  # something had to be grouped without the model

    def tell(self, company: Company, most: int | None = None) -> Company:
        company = without_orders(company)
        news = stories(company, company.articles, self.embed)
        return company.model_copy(
            update={"news": news[:most], "is_news_cut": len(news) > (most or len(news))}
        )

    def embed(self, texts: Sequence[str]) -> list[Vector] | None:
        vectors = embeddings.embed(self._cache, texts)
        self.is_plain |= vectors is None
        return vectors
