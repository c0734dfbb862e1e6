"""Ways to damage a file."""

ODD_VALUES = [None, -1, 0, 1, 7, 10**15, 10**30, 1e300, -1e300, 0.5, "", "x", "AAAA", [], [0], {}, True]


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:3]):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


def damage_json(content, rng):
    """Change, drop or repeat one value in place, and say what was done."""
    holder, key = rng.choice(list(places_in(content)))
    if (roll := rng.random()) < 0.1:
        del holder[key]
        return f"{key} dropped"
    if roll < 0.3 and isinstance(holder[key], list | str):
        holder[key] = holder[key] * 2
        return f"{key} doubled"
    # One of the same type gets past the schema, to the checks behind it.
    alike = [each for each in ODD_VALUES if isinstance(each, type(holder[key]))]
    holder[key] = rng.choice(alike if roll < 0.8 else ODD_VALUES)
    return f"{key} = {holder[key]!r}"


def damage_bytes(content, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        patch = rng.choice(
            [b"", rng.randbytes(rng.randint(1, 4)), b"9" * rng.randint(1, 7), content[start:][:40]]
        )
        content = content[:start] + patch + content[start + rng.choice([0, 1, 1, 5, 60]) :]
    return content
