from tests.psn_tools.browser import browser, visit

__all__ = ["browser", "visit"]
