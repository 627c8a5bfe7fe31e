"""The Voronoi cells of centers in the plane: where each center is the nearest (Section 3.7)."""

import numpy as np

from dimredlib.methods.inputs import Matrix

Corner = complex  # the point (x, y) as x + iy


def voronoi_cells(centers: Matrix, outline: Matrix) -> list[Matrix]:
    """For each of the centers (k, 2), the corners of its part of a convex polygon, in order.

    Of centers that coincide the first takes the cell, as in Definition 3.18.
    """
    sites, whole = ([complex(x, y) for x, y in rows.tolist()] for rows in (centers, outline))
    cells = []
    for j, site in enumerate(sites):
        cell = [] if site in sites[:j] else whole
        for other in sites:
            if other != site:
                cell = nearer_part(cell, site, other)
        cells.append(np.array([(z.real, z.imag) for z in cell]).reshape(-1, 2))
    return cells


def nearer_part(polygon: list[Corner], site: Corner, other: Corner) -> list[Corner]:
    """Cut a convex polygon along the perpendicular bisector, and keep the side of `site`."""
    middle, normal = (site + other) / 2, (other - site).conjugate()
    beyond = [((corner - middle) * normal).real for corner in polygon]
    kept = []
    for i, corner in enumerate(polygon):
        if (beyond[i - 1] > 0) != (beyond[i] > 0):
            share = beyond[i] / (beyond[i] - beyond[i - 1])
            kept.append(corner + share * (polygon[i - 1] - corner))
        if beyond[i] <= 0:
            kept.append(corner)
    return kept
