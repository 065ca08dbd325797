"""Importing this makes a worker spend for ever on the link that stands on line 3."""

from theorykit.editor import jobs

report_on = jobs.report_on


def hanging(document, memory, is_wanted, *rest):
    def hangs(place):
        wanted = is_wanted(place)
        while wanted and place.line == 3:
            pass
        return wanted

    return report_on(document, memory, hangs, *rest)


jobs.report_on = hanging
