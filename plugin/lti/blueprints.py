"""Every route that has to do with an LMS."""

from quizwright.plugin.lti import handshake, identity, registering, tickets
from quizwright.plugin.pages import activities, lms, operator, placing, practice, results

LTI_BLUEPRINTS = tuple(
    module.blueprint
    for module in (
        *(identity, handshake, registering, tickets),
        *(operator, lms, placing, activities, practice, results),
    )
)
