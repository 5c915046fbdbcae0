from tests.psn_tools.browser import browser, visit
from tests.psn_tools.studies.reporting.pages import library_page, run_page

__all__ = ["browser", "library_page", "run_page", "visit"]
