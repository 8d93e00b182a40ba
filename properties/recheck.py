from properties.papers.he_zhou_gu_2021.rechecks import *  # noqa: F403
