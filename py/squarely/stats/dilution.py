"""How noise of a growing size dilutes R² and r.

With y = signal + s·noise, residuals and deviations are linear in s. Each sum of squares is then a
quadratic in s, so two fits give the statistics at every size, and the size for a wanted R².
"""

from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats


@dataclass(frozen=True)
class Dilution:
    """Polynomials in the size of the noise, highest power first."""

    rss: Floats
    tss: Floats
    # The sum of products of y's deviations with those of x, scaled to length 1.
    products: Floats

    def r_squared(self, sizes: Floats) -> Floats:
        return 1 - np.polyval(self.rss, sizes) / np.polyval(self.tss, sizes)

    def correlation(self, sizes: Floats) -> Floats:
        lengths: Floats = np.sqrt(np.polyval(self.tss, sizes))
        return np.polyval(self.products, sizes) / lengths

    def balance(self) -> float:
        """The size at which the noise varies as much as the signal."""
        return float(np.sqrt(self.tss[2] / self.tss[0]))

    def size_for(self, r_squared: float) -> float | None:
        """The least size that gives this R², if any does."""
        a, b, c = self.rss - (1 - r_squared) * self.tss
        if abs(c) < 1e-20 * self.tss[2]:
            return 0.0
        # This form of the quadratic formula subtracts no near-equal numbers.
        half = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        return min(
            (float(size) for size in (half / a, c / half) if 0 < size < np.inf), default=None
        )


def dilution(
    x: Floats, signal: Floats, noise: Floats, residuals: tuple[Floats, Floats]
) -> Dilution:
    """`residuals` are those of the model fitted to the signal alone and to the noise alone."""
    x, signal, noise = (values - values.mean() for values in (x, signal, noise))
    products = np.array([x @ noise, x @ signal]) / np.sqrt(x @ x)
    return Dilution(_squared_length(*residuals), _squared_length(signal, noise), products)


def _squared_length(fixed: Floats, scaled: Floats) -> Floats:
    return np.array([scaled @ scaled, 2 * (scaled @ fixed), fixed @ fixed])
