"""Seeded laboratory curves in any units, with the minimum that lies downhill from the truth."""

import numpy as np

import squarely as sq

# Each gives an equation and its true values, for x from `a` to `a + s` and y of size `h`.
CURVES = {}


def curve(equation, far=1e4):
    """`far` is how many ranges from zero x may start."""

    def register(truth):
        CURVES[truth.__name__] = equation, truth, far
        return truth

    return register


def between(rng, low, high):
    return np.exp(rng.uniform(np.log(low), np.log(high)))


def either(rng):
    return rng.choice([-1, 1])


@curve("y = A*exp(-x/tau) + c", far=5)
def decay(r, a, s, h):
    tau = s * between(r, 0.05, 1)
    return {"A": either(r) * h * np.exp(a / tau), "tau": tau, "c": h * r.normal()}


@curve("y = A*exp(k*x)", far=20)
def growth(r, a, s, h):
    k = between(r, 0.5, 6) / s
    return {"A": h * np.exp(-k * (a + s)), "k": k}


@curve("y = A1*exp(-k1*x) + A2*exp(-k2*x) + c", far=0)
def two_decays(r, a, s, h):
    k = between(r, 1.5, 5) / s
    fast = {"A2": h * between(r, 0.5, 2), "k2": k * between(r, 4, 12)}
    return {"A1": h, "k1": k, **fast, "c": h * r.normal()}


@curve("y = A*exp(-(x/tau)^beta)", far=0)
def stretched(r, a, s, h):
    return {"A": h, "tau": s * between(r, 0.1, 0.6), "beta": between(r, 0.4, 2.5)}


@curve("y = Vm*x/(K + x)", far=0)
def saturation(r, a, s, h):
    return {"Vm": h, "K": s * between(r, 0.02, 1)}


@curve("y = Vm*x/(K + x + x^2/Ki)", far=0)
def inhibition(r, a, s, h):
    return {"Vm": 2 * h, "K": s * between(r, 0.03, 0.2), "Ki": s * between(r, 0.2, 1)}


@curve("y = B1*x/(K1 + x) + B2*x/(K2 + x)", far=0)
def two_sites(r, a, s, h):
    return {"B1": h, "K1": s * between(r, 0.01, 0.03), "B2": h, "K2": s * between(r, 0.3, 1)}


@curve("y = bottom + (top - bottom)/(1 + (EC50/x)^hill)", far=0)
def hill(r, a, s, h):
    steepness = either(r) * between(r, 0.7, 4)
    return {
        "bottom": h * r.normal(),
        "top": 3 * h,
        "EC50": s * between(r, 0.05, 0.5),
        "hill": steepness,
    }


@curve("y = c + L/(1 + exp(-k*(x - x0)))")
def logistic(r, a, s, h):
    k = either(r) * between(r, 6, 60) / s
    return {"c": h * r.normal(), "L": h, "k": k, "x0": a + s * r.uniform(0.2, 0.8)}


@curve("y = L/(1 + exp(p - q*x))")
def logit(r, a, s, h):
    q = either(r) * between(r, 6, 40) / s
    return {"L": h, "p": q * (a + s * r.uniform(0.3, 0.7)), "q": q}


@curve("y = L*exp(-exp(-k*(x - x0)))")
def gompertz(r, a, s, h):
    return {"L": h, "k": between(r, 5, 30) / s, "x0": a + s * r.uniform(0.2, 0.6)}


@curve("y = a*x^b + c", far=1)
def power(r, a, s, h):
    b = r.choice([0.3, 0.5, 1.7, 3]) * between(r, 0.9, 1.1)
    return {"a": h / (a + s) ** b, "b": b, "c": h * r.normal()}


def _peak(r, a, s, h, k="", low=0.1, high=0.9):
    return {
        f"A{k}": h * between(r, 0.4, 1.5),
        f"m{k}": a + s * r.uniform(low, high),
        f"w{k}": s * between(r, 0.02, 0.15),
    }


def _background(r, a, s, h):
    slope = r.normal() * h / s
    return {"p": h * r.normal() - slope * a, "q": slope}


@curve("y = A*exp(-(x - m)^2/(2*w^2)) + c")
def gaussian(r, a, s, h):
    return _peak(r, a, s, either(r) * h) | {"c": h * r.normal()}


@curve("y = A*exp(-(x - m)^2/(2*w^2)) + p + q*x")
def sloping_gaussian(r, a, s, h):
    return _peak(r, a, s, h) | _background(r, a, s, h)


@curve("y = A*w^2/((x - m)^2 + w^2) + p + q*x")
def sloping_lorentzian(r, a, s, h):
    return _peak(r, a, s, either(r) * h) | _background(r, a, s, h)


@curve("y = A1*exp(-((x - m1)/w1)^2/2) + A2*exp(-((x - m2)/w2)^2/2) + p + q*x")
def two_gaussians(r, a, s, h):
    peaks = _peak(r, a, s, h, "1", 0.2, 0.48) | _peak(r, a, s, h, "2", 0.52, 0.8)
    return peaks | _background(r, a, s, h)


@curve("y = A1/(1 + ((x - m1)/w1)^2) + A2/(1 + ((x - m2)/w2)^2) + c")
def two_lorentzians(r, a, s, h):
    peaks = _peak(r, a, s, h, "1", 0.2, 0.48) | _peak(r, a, s, h, "2", 0.52, 0.8)
    return peaks | {"c": h * r.normal()}


def _wave(r, s, h, k=""):
    speed = 2 * np.pi * between(r, 0.8, 15) / s
    return {f"A{k}": h * between(r, 0.4, 1.5), f"w{k}": speed, f"phi{k}": r.uniform(-3, 3)}


@curve("y = A*sin(w*x + phi) + c")
def sine(r, a, s, h):
    return _wave(r, s, h) | {"c": h * r.normal()}


@curve("y = A*cos(2*pi*(x - x0)/T) + p + q*x")
def sloping_cosine(r, a, s, h):
    return {"A": h, "x0": a + s * r.uniform(), "T": s / between(r, 1.5, 15)} | _background(
        r, a, s, h
    )


@curve("y = A*exp(-x/tau)*cos(w*x + phi) + c", far=3)
def damped(r, a, s, h):
    tau = s * between(r, 0.15, 2)
    return _wave(r, s, h * np.exp(a / tau)) | {"tau": tau, "c": h * r.normal()}


@curve("y = A1*sin(w1*x + phi1) + A2*sin(w2*x + phi2) + c")
def two_sines(r, a, s, h):
    return _wave(r, s, h, "1") | _wave(r, s, h, "2") | {"c": h * r.normal()}


@curve("y = F/sqrt((w0^2 - x^2)^2 + (g*x)^2)", far=3)
def resonance(r, a, s, h):
    w0, g = a + s * r.uniform(0.3, 0.7), s * between(r, 0.04, 0.3)
    return {"F": h * g * w0, "w0": w0, "g": g}


def values(equation, x, parameters):
    """By numpy alone."""
    right = equation.partition("=")[2].replace("^", "**")
    with np.errstate(all="ignore"):
        return eval(right, vars(np) | parameters | {"x": x})  # noqa: S307


def draw(name, seed):
    """An equation, its data and its true values."""
    equation, truth, far = CURVES[name]
    rng = np.random.default_rng([seed, len(name), *name.encode()])
    span, height = between(rng, 1e-5, 1e5), between(rng, 1e-5, 1e5)
    first = span * between(rng, 0.1, far) if far and rng.uniform() < 0.5 else 0
    n = int(between(rng, 50, 600))
    shares = np.linspace(0, 1, n) if rng.uniform() < 0.6 else rng.uniform(size=n)
    x, true = first + span * shares, truth(rng, first, span, height)
    y = values(equation, x, true)
    return (
        equation,
        {"x": x, "y": y + np.ptp(y) * between(rng, 0.002, 0.06) * rng.normal(size=n)},
        true,
    )


def lowest_known(equation, data, truth):
    """The sum of squares after Gauss–Newton steps from the truth, by complex-step derivatives."""
    x, y, names = data["x"], data["y"], list(truth)

    def curve_at(theta):
        return values(equation, x, dict(zip(names, theta, strict=True)))

    def squares(theta):
        with np.errstate(all="ignore"):
            return np.nan_to_num(np.square(y - curve_at(theta)).sum(), nan=np.inf)

    theta = np.array([truth[name] for name in names], dtype=float)
    for _ in range(20):
        nudges = np.diag(1e-20j * theta)
        slopes = np.nan_to_num([curve_at(theta + nudge).imag * 1e20 for nudge in nudges]).T
        sizes = np.abs(slopes).max(axis=0)
        step = theta * np.linalg.lstsq(slopes / sizes, y - curve_at(theta))[0] / sizes
        theta = min((theta + share * step for share in (0, 1, 0.3, 0.03)), key=squares)
    return squares(theta)


def finds_the_minimum(equation, data, truth):
    return sq.fit(equation, data).rss <= lowest_known(equation, data, truth) * (1 + 1e-6)
