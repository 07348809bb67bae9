"""Amounts as a reader wants them."""

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}
_SCALES = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))


def money(amount: float, currency: str = "USD") -> str:
    """A large amount, rounded: "$229.1 billion", "CHF 3.63 billion", "-$850,000"."""
    if amount < 0:
        return f"-{money(-amount, currency)}"
    for scale, word in _SCALES:
        scaled = amount / scale
        if abs(scaled) >= 0.99995:
            digits = f"{scaled:,.{2 if abs(scaled) < 10 else 1}f}".rstrip("0").rstrip(".")
            return f"{_sign(currency)}{digits} {word}"
    return f"{_sign(currency)}{amount:,.{2 if amount < 1000 and amount % 1 else 0}f}"


def price(amount: float, currency: str) -> str:
    """A share price, with its ISO code: "513.58 USD"."""
    return f"{amount:,.{2 if amount >= 1 else 4}f} {currency}"


def _sign(currency: str) -> str:
    return _SIGNS.get(currency, f"{currency} ")
