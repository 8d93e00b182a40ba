import pytest

from linrl import optimal_values


@pytest.fixture
def value():
    def value(imported):
        """V* from the start, in the source's own units."""
        model = imported.model
        rescaled = optimal_values(model).v[0] @ model.start
        return pytest.approx(model.horizon * imported.reward_offset + imported.reward_scale * rescaled)

    return value
