"""Small zips in the layouts of the four data sets."""

import zipfile
from pathlib import Path


def packed(name, tables):
    """Each table is a list of dicts."""
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as file:
        for member, rows in tables.items():
            gap = "," if member.endswith(".csv") else "\t"
            lines = [rows[0], *([row.get(key, "") for key in rows[0]] for row in rows)]
            file.writestr(member, "".join(gap.join(map(str, line)) + "\n" for line in lines))
    return Path(name)


def statements(name, year, revenues, cik=7):
    """One 10-K of Zorbo Machines, whose `revenues` are of `year` and the years before it."""
    adsh = f"{cik:010}-{year + 1}-1"
    filer = {
        "adsh": adsh,
        "cik": cik,
        "name": "ZORBO MACHINES INC /DE/",
        "sic": 3571,
        "ein": 12345678,
    }
    filer |= {"countryba": "US", "stprba": "OH", "cityba": "AKRON", "bas1": "1 SECRET STREET"}
    filer |= {"form": "10-K", "filed": f"{year + 1}0220", "afs": "1-LAF"}
    whole = {"adsh": adsh, "tag": "Revenues", "version": "us-gaap/2024", "qtrs": 4, "uom": "USD"}
    whole |= {"segments": "", "coreg": ""}
    facts = [whole | {"ddate": f"{year - n}1231", "value": own} for n, own in enumerate(revenues)]
    parts = [
        facts[0] | {"value": 1} | other
        for other in ({"segments": "A=B;"}, {"coreg": "Sub"}, {"qtrs": 1})
    ]
    return packed(name, {"sub.txt": [filer], "num.txt": [*facts, *parts, facts[0] | {"value": ""}]})


def insiders(name, *seats):
    """Each is (day, the owner's CIK, name, relationship, title), at Zorbo Machines."""
    issuer = {
        "ISSUERCIK": "0000000007",
        "ISSUERNAME": "Zorbo Machines Inc",
        "ISSUERTRADINGSYMBOL": "NYSE: ZRB",
    }
    keys = ("RPTOWNERCIK", "RPTOWNERNAME", "RPTOWNER_RELATIONSHIP", "RPTOWNER_TITLE")
    filings = [
        {"ACCESSION_NUMBER": n, "FILING_DATE": seat[0]} | issuer for n, seat in enumerate(seats)
    ]
    owners = [
        {"ACCESSION_NUMBER": n} | dict(zip(keys, seat[1:], strict=True))
        for n, seat in enumerate(seats)
    ]
    return packed(name, {"SUBMISSION.tsv": filings, "REPORTINGOWNER.tsv": owners})


def offering(cik, name, sold, **more):
    return {
        "FILE_NUM": f"021-{cik}   ", "FILING_DATE": "31-MAR-2026", "IS_PRIMARYISSUER_FLAG": "YES",
        "CIK": cik, "ENTITYNAME": name, "CITY": "AKRON", "STATEORCOUNTRY": "OH",
        "ENTITYTYPE": "Corporation", "YEAROFINC_VALUE_ENTERED": 2023,
        "INDUSTRYGROUPTYPE": "Other Technology", "SALE_DATE": "2026-01-10", "TOTALAMOUNTSOLD": sold,
        "ISBUSINESSCOMBINATIONTRANS": "false", "FIRSTNAME": "Ann", "LASTNAME": "Ames",
        "RELATIONSHIP_1": "Director",
    } | more  # fmt: skip


def offerings(name, *rows):
    """Every table gets every column."""
    keyed = [{"ACCESSIONNUMBER": f"{name}-{n}"} | row for n, row in enumerate(rows)]
    tables = ("FORMDSUBMISSION", "ISSUERS", "OFFERING", "RELATEDPERSONS")
    return packed(name, {f"2026Q1_d/{table}.tsv": keyed for table in tables})


def plans(name, *rows):
    """Each is (EIN, name, city, kind of plan, active participants), in Ohio."""
    keys = "SPONS_DFE_EIN SPONSOR_DFE_NAME SPONS_DFE_MAIL_US_CITY TYPE_PLAN_ENTITY_CD TOT_ACTIVE_PARTCP_CNT"
    rest = {
        "SPONS_DFE_MAIL_US_STATE": "OH",
        "FORM_PLAN_YEAR_BEGIN_DATE": "2024-01-01",
        "BUSINESS_CODE": 541511,
    }
    return packed(
        name, {"f_5500.csv": [dict(zip(keys.split(), row, strict=True)) | rest for row in rows]}
    )
