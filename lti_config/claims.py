"""The long names that LTI gives to claims and scopes."""

_SPEC = "https://purl.imsglobal.org/spec"

CONTEXT = f"{_SPEC}/lti/claim/context"
CUSTOM = f"{_SPEC}/lti/claim/custom"
DEPLOYMENT = f"{_SPEC}/lti/claim/deployment_id"
MESSAGE_TYPE = f"{_SPEC}/lti/claim/message_type"
PLATFORM = f"{_SPEC}/lti/claim/tool_platform"
PRESENTATION = f"{_SPEC}/lti/claim/launch_presentation"
RESOURCE_LINK = f"{_SPEC}/lti/claim/resource_link"
ROLES = f"{_SPEC}/lti/claim/roles"
TARGET = f"{_SPEC}/lti/claim/target_link_uri"
VERSION = f"{_SPEC}/lti/claim/version"

DEEP_LINKING = f"{_SPEC}/lti-dl/claim/deep_linking_settings"
CONTENT_ITEMS = f"{_SPEC}/lti-dl/claim/content_items"
DEEP_LINKING_DATA = f"{_SPEC}/lti-dl/claim/data"
GRADE_SERVICE = f"{_SPEC}/lti-ags/claim/endpoint"
ROSTER_SERVICE = f"{_SPEC}/lti-nrps/claim/namesroleservice"
TOOL_CONFIGURATION = f"{_SPEC}/lti-tool-configuration"

SCORE_SCOPE = f"{_SPEC}/lti-ags/scope/score"
LINE_ITEM_SCOPE = f"{_SPEC}/lti-ags/scope/lineitem"
RESULT_SCOPE = f"{_SPEC}/lti-ags/scope/result.readonly"
ROSTER_SCOPE = f"{_SPEC}/lti-nrps/scope/contextmembership.readonly"

RESOURCE_REQUEST = "LtiResourceLinkRequest"
DEEP_LINKING_REQUEST = "LtiDeepLinkingRequest"

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
