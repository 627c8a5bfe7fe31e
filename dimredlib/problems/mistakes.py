"""Typical mistakes that many problems share. They are translated when they are shown."""

from dimredlib.i18n import N_

DIVIDED_BY_N_MINUS_1 = N_("You divided by $n − 1$, as `np.cov` does. This book divides by $n$.")
FORGOT_TO_DIVIDE = N_("This is the sum. Divide by the number of samples $n$ to get the mean.")
FORGOT_TO_CENTER = N_("You forgot to center: subtract the mean from every sample first.")
NOT_NORMALIZED = N_("You did not normalize: divide the direction by its length.")
SINGULAR_VALUE_FOR_EIGENVALUE = N_(
    "You gave singular values for eigenvalues. They are related by $λ_j = σ_j^2/n$."
)
EIGENVALUE_FOR_SINGULAR_VALUE = N_(
    "You gave eigenvalues for singular values. Those of $A^T A$ are $σ_j^2$: take the root."
)
ASCENDING_ORDER = N_("The order is reversed. The largest eigenvalue comes first.")
ROUNDED_DOWN = N_("You rounded down. The dimension must be at least the bound, so round up.")
MEAN_FOR_OBJECTIVE = N_("This is a mean. $J$ is the sum of the squared distances.")
UNSQUARED_DISTANCE = N_("You used the distance itself where its square is needed.")
SQUARED_DISTANCE = N_("This is the squared distance. Take the square root.")
