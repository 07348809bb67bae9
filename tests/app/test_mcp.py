"""`kgreport mcp`, through the official client."""

import json
import os
import subprocess

import anyio
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from support.bls import Bls
from support.web import ago, chart, item, profile, results

COMPANY = {"company": "GBX"}
CALLS = {
    "GetCityInfo": ({"city": "Riverton", "industry": "hardware"}, '"organizations": 3'),
    "GetNews": (COMPANY, '"date": "2024-03-05"'),
    "ScreenCompanies": ({"where": "revenue > 10B"}, '"total": 1, "unknown": 1'),
    "GetConnection": ({"one": "GBX", "other": "Acme"}, '"paths": []'),
    "GetExposure": (COMPANY, '"supplier_links": 0'),
    "GetNetwork": ({"city": "Riverton"}, '"companies": 2'),
    "GetDeals": ({"acquirer": "GBX", "start": "2020-01-01"}, '"total": 0'),
    "GetLocalEconomy": ({"city": "Boulder, CO", "industry": "software"}, '"jobs": 6000'),
    "AskQuestion": ({"question": "Who has over 50,000 staff?"}, '"name": "Globex Corporation"'),
    "Find": ({"text": "glob"}, '"id": "globex"'),
    "ListQueries": ({}, "company/competitors"),
    "RunQuery": ({"name": "company/news", "parameters": {"companies": ["acme"]}}, "2024-02-20T"),
    "GetQuote": (COMPANY, '"price": 110.0'),
    "GetPriceStatistics": (COMPANY, '"highest": 110.0'),
    "GetFundamentals": (COMPANY, '"price_to_earnings": 21.5'),
    "GetWebNews": ({"company": "Globex"}, "navy contract"),
    "GetCityReport": ({"city": "Riverton"}, "# Companies in Riverton"),
    "GetIndustryReport": ({"industry": "hardware"}, "across cities"),
    "GetCompanyReport": (COMPANY, "# Globex Corporation"),
    "CompareCities": ({"cities": ["Riverton", "Hillside"]}, "Riverton"),
    "CompareCompanies": ({"companies": ["GBX", "Acme"]}, "has the highest revenue"),
}
REFUSED = [
    ("RunQuery", {"name": "load/clear"}),
    ("RunQuery", {"name": "find/industries", "limit": 10_000}),
    ("GetCityInfo", {"city": "Atlantis"}),
    ("GetNews", {}),
    ("Nothing", {}),
]


def test_the_official_client_calls_every_tool(town, web, kgreport):
    web.charts["GBX"] = chart({ago(3): 100, ago(2): 110})
    web.profiles["GBX"] = profile("GBX", trailingPE=21.5, currency="USD")
    web.news["Globex"] = results(item("Globex wins a navy contract", ago(1)))
    web.elsewhere = bls = Bls()
    bls.add("08013", "5132", 2025, 6_000)
    program, *arguments = (*kgreport.argv, "mcp")
    command = StdioServerParameters(command=program, args=arguments, env=dict(os.environ))

    async def talk():
        async with stdio_client(command) as streams, ClientSession(*streams) as client:
            await client.initialize()
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == list(CALLS)
            for tool in tools:
                assert "Not for" in tool.description and tool.annotations.readOnlyHint
                given, expected = CALLS[tool.name]
                result = await client.call_tool(tool.name, given)  # checks it against its schema
                assert tool.outputSchema and expected in json.dumps(result.structuredContent)
            for name, given in REFUSED:
                assert (await client.call_tool(name, given)).isError

    anyio.run(talk)


def test_stdout_carries_only_protocol(town, kgreport):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    call = {"name": "GetCityReport", "arguments": {"city": "Riverton"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*kgreport.argv, "mcp"], text=True, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 2]
        rest, progress = server.communicate()
    assert (rest, server.returncode) == ("", 0) and "Reporting on" in progress
