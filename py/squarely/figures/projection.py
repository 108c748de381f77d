"""With three rows, b is an arrow in ordinary space, and its projection can be drawn."""

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats
from squarely.figures.axes import axis
from squarely.figures.figure import Arrow, Figure3D, Mark3D, Role, Segments3D, Surface
from squarely.stats.capabilities import HasDesignMatrix

_MESH_LINES = 5
_SPACES = ("only the origin", "a line", "a plane", "the whole of space")


@np.errstate(all="ignore")
def projection_figure(fit: HasDesignMatrix) -> Figure3D:
    """Each row is multiplied by the root of its weight, so that the right angle is a true one."""
    roots = fit.root_weights
    b, p, origin = fit.observed * roots, fit.fitted * roots, np.zeros(3)
    reach = norm(b) or 1.0
    basis = next(fit.orthonormal())[1] * roots
    marks: list[Mark3D] = []
    corners = np.stack([origin, b, p])
    if fit.rank in (1, 2):
        space = _patch(basis, p, reach)
        corners = np.vstack([corners, space])
        marks.append(
            Surface(
                space[:, 0],
                space[:, 1],
                space[:, 2],
                _MESH_LINES,
                role="guide",
                label="Column space",
            )
            if fit.rank == 2
            else _path(space, "guide", "Column space")
        )
    columns = fit.design_matrix().T * roots
    marks += [
        _arrow(origin, column, "guess", "", "Columns of A")
        for column in columns
        if reach / 20 < norm(column) < reach
    ]
    if min(norm(p), norm(b - p)) > reach / 20:
        back, up = -p / norm(p) * reach / 14, (b - p) / norm(b - p) * reach / 14
        marks.append(_path(p + np.stack([back, back + up, up]), "residual"))
    marks += [
        _arrow(origin, p, "fit", "p"),
        _arrow(p, b, "residual", "e"),
        _arrow(origin, b, "data", "b"),
    ]
    low, high = corners.min(axis=0), corners.max(axis=0)
    half = float((high - low).max()) / 2
    x, y, z = (
        axis(f"Row {row + 1}", middle - half, middle + half, key=f"row:{row + 1}")
        for row, middle in zip(fit.rows.tolist(), ((low + high) / 2).tolist(), strict=True)
    )
    description = (
        f"The vector b, with one axis for each row. The column space is {_SPACES[fit.rank]}. "
        "p is its nearest point to b, and e runs from p to b at a right angle to it."
    )
    return Figure3D(
        "b projected onto the column space", description, x, y, z, tuple(marks), key="projection"
    )


def _patch(basis: Floats, p: Floats, reach: float) -> Floats:
    """Points of the column space, around the stretch from the origin to p."""
    along = basis @ p / norm(p) if norm(p) > 1e-9 * reach else np.eye(len(basis))[0]
    lengths = np.linspace(-0.15 * reach, norm(p) + 0.2 * reach, _MESH_LINES)
    line = np.outer(lengths, along @ basis)
    if len(basis) == 1:
        return line
    across = np.array([-along[1], along[0]]) @ basis
    return np.vstack([line + step * across for step in np.linspace(-0.5, 0.5, _MESH_LINES) * reach])


def _path(points: Floats, role: Role, label: str = "") -> Segments3D:
    (x1, y1, z1), (x2, y2, z2) = points[:-1].T, points[1:].T
    return Segments3D(x1, y1, z1, x2, y2, z2, role=role, label=label)


def _arrow(start: Floats, end: Floats, role: Role, text: str, label: str = "") -> Arrow:
    return Arrow(tuple(start.tolist()), tuple(end.tolist()), text, role=role, label=label)
