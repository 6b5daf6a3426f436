import pytest

from quizwright.lti_config.roles import course_role

LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
TA = "membership/Instructor#TeachingAssistant"


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ("membership#Instructor system/person#User", "instructor"),
        ("membership/Instructor#Lecturer", "instructor"),
        (f"membership#Instructor {TA}", "assistant"),
        (TA, "assistant"),
        (f"membership#Learner {TA}", "learner"),
        ("membership#ContentDeveloper", "designer"),
        ("membership#Learner institution/person#Instructor", "learner"),
        ("membership#Learner institution/person#Administrator system/person#SysAdmin", "learner"),
        ("membership/Learner#Instructor", "learner"),
        ("institution/person#Administrator", None),
        ("membership#Mentor", None),
    ],
)
def test_only_the_course_membership_gives_a_role(roles, role):
    assert course_role(LIS + name for name in roles.split()) == role


def test_short_names_count_and_other_vocabularies_do_not():
    assert course_role(["Learner", "http://lms.example/membership#Instructor"]) == "learner"
