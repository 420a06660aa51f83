"""Opens a page as a browser would, without one."""

import json


def opened(page, query="", earlier=None, after=None, same_tab=True):
    """Its storage has an earlier release's text, or all that the page `after` wrote."""
    report = {}
    if page.records:
        report = {"writer": page.records.orders()["writer"], "earlier": earlier}
    if after:
        report["all"] = json.loads(json.dumps([one._asdict() for one in after.records.all()]))
        report["open"] = after.records.open if same_tab else ""
    page.act("arrive", query, report=report)
    return page
