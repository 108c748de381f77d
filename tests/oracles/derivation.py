"""Each quantity of the derivation in exact fractions, by its definition."""

from fractions import Fraction


def transposed(matrix):
    return [list(line) for line in zip(*matrix, strict=True)]


def times(left, *others):
    for right in others:
        columns = transposed(right)
        left = [[sum(a * b for a, b in zip(u, v, strict=True)) for v in columns] for u in left]
    return left


def pseudoinverse(matrix):
    """Greville's method, a column at a time. It is the inverse where there is one."""
    found = []
    columns = transposed(matrix)
    for k, column in enumerate(columns):
        d = [sum(a * b for a, b in zip(line, column, strict=True)) for line in found]
        rest = [a - sum(d[j] * columns[j][i] for j in range(k)) for i, a in enumerate(column)]
        if any(rest):
            size = sum(a * a for a in rest)
        else:
            rest = [sum(d[j] * found[j][i] for j in range(k)) for i in range(len(column))]
            size = 1 + sum(a * a for a in d)
        last = [Fraction(a) / size for a in rest]
        found = [[a - d[j] * b for a, b in zip(found[j], last, strict=True)] for j in range(k)]
        found.append(last)
    return found


def derivation(columns, y, weights=None, redundant=(), centred=True):
    """Matrices under the names that the walkthrough gives them, and the measures of fit."""
    a = transposed([[Fraction(value) for value in column] for column in columns])
    b = [[Fraction(value)] for value in y]
    w = [Fraction(value) for value in weights or [1] * len(y)]
    turned = [[u * v for u, v in zip(line, w, strict=True)] for line in transposed(a)]
    gram, moments = times(turned, a), times(turned, b)
    reduced = [
        [0 if {i, j} & set(redundant) else value for j, value in enumerate(line)]
        for i, line in enumerate(gram)
    ]
    x = times(pseudoinverse(reduced), moments)
    inverse, p = pseudoinverse(gram), times(a, x)
    e = [[u - v] for (u,), (v,) in zip(b, p, strict=True)]
    mean = times([w], b)[0][0] / sum(w) if centred else 0
    rss = sum(u * v * v for u, (v,) in zip(w, e, strict=True))
    tss = sum(u * (v - mean) ** 2 for u, (v,) in zip(w, b, strict=True))
    matrices = {
        "A": a,
        "b": b,
        "AᵀA": gram,
        "Aᵀb": moments,
        "pseudoinverse" if redundant else "inverse": inverse,
        "x̂": x,
        "p": p,
        "e": e,
        "Aᵀe": times(turned, e),
        **({"x⁺": times(inverse, moments)} if redundant else {}),
        **({"w": [[value] for value in w]} if weights else {}),
    }
    measures = {
        "RSS": rss,
        "TSS": tss,
        "R^2": 1 - rss / tss,
        "RMSE": Fraction((sum(v * v for (v,) in e) / len(e)) ** 0.5),
        "MAE": sum(abs(v) for (v,) in e) / len(e),
    }
    return matrices, measures
