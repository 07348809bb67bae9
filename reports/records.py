"""A report's evidence as records, so that the analysis core can be asked about it."""

from collections.abc import Iterable

from kgreport.analysis.saved import SavedRecords
from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence
from kgreport.core.measures import MEASURES, RATIOS
from kgreport.core.sets import CompanySet, Name


def records_of(evidence: Evidence) -> SavedRecords:
    """With its peers, and the companies that the crew looked up."""
    parts = evidence.items if evidence.kind == "comparison" else [evidence]
    peers = [peer for part in parts if part.kind == "company" for peer in part.dossier.peers]
    listed = [company for part in parts for company in part.companies]
    every = [*evidence.consulted, *peers, *listed]
    return SavedRecords(every, RATIOS | MEASURES | evidence.measures)


def set_of(companies: Iterable[Company], year: int | None = None) -> CompanySet:
    return CompanySet.of_ids([company.id for company in companies], year)


def name_of(company: Company) -> Name:
    return Name.of("company", company.name, company.id)
