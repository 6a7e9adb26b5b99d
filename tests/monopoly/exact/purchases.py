"""Building by brute force, to test frontiers against."""


def legal_layouts(start, houses, hotels):
    """Everything that some run of legal purchases leads to, by trying every purchase from every layout."""
    found, waiting = {start}, [(start, houses, hotels)]
    while waiting:
        layouts, houses, hotels = waiting.pop()
        for g, x in enumerate(layouts):
            low = min(x)
            if low == 5 or not (hotels if low == 4 else houses):
                continue
            left = (houses + 4, hotels - 1) if low == 4 else (houses - 1, hotels)
            for i in (i for i, count in enumerate(x) if count == low):
                after = (*layouts[:g], (*x[:i], low + 1, *x[i + 1 :]), *layouts[g + 1 :])
                if after not in found:
                    found.add(after)
                    waiting.append((after, *left))
    return found
