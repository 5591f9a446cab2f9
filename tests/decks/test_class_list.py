import pytest

from moderator.decks.classes.class_list import read_class_list
from moderator.problem import Problem


def read(text, encoding="utf-8"):
    pupils = read_class_list("7B.csv", text.encode(encoding)).pupils
    return [(pupil.name, pupil.language, pupil.group) for pupil in pupils]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBo\nCy\nDi",
        "Ann, Bo, Cy and Di",
        "Ann, Bo, Cy, and Di.",
        "Class 7B\n\n1. Ann\n2. Bo\n3. Cy\n4. Di\n\nTotal: 4",
        "Ms Lee's class\nName\nAnn\nBo\nCy\nDi",
        "Student ID;Surname;First name;Gender\n71;W;Ann;F\n13;X;Bo;M\n55;Y;Cy;M\n20;Z;Di;F",
        "Nachname;Vorname;Klasse\nKoch;Ann;5a\nWeber;Bo;5a\nRoth;Cy;5a\nLang;Di;5a",
        "Name;Vorname\nKoch;Ann\nWeber;Bo\nRoth;Cy\nLang;Di",
        "Ann/Bo/Cy/Di",
        "Ann,20,London\nBo,21,Paris\nCy,19,Rome\nDi,22,Oslo",
        "Ann,Art History\nBo,Computer Science\nCy,Art History\nDi,Social Work",
        "Name,Preferred name\nAnn,\nBo,\nCy,\nDi,Dee",
        "Name,Age\nAnn,9\nBo,9\nCy,9\nDi,9\nTotal,36",
        "20931,Ann,F\n20417,Bo,M\n20655,Cy,M\n20120,Di,F",
    ],
)
def test_names_are_found_however_they_are_laid_out(text):
    assert read(text) == [(name, "", "") for name in ("Ann", "Bo", "Cy", "Di")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Language,Group\nAnn,English,1\nBo,en,1\nCy,中文,1\nDi,Mandarin,2",
        "小组\t语言\t姓名\n1\t英语\tAnn\n\t英文\tBo\n\tzh\tCy\n2\tChinese\tDi",
        "Ann,1,en\nBo,1,en\nCy,1,zh\nDi,2,zh",
    ],
)
def test_languages_and_groups_are_read_with_or_without_a_header(text):
    assert read(text) == [
        ("Ann", "en", "1"),
        ("Bo", "en", "1"),
        ("Cy", "zh-Hans", "1"),
        ("Di", "zh-Hans", "2"),
    ]


def test_a_heading_names_the_group_under_it():
    groups = [group for *_, group in read("Group 1\nAnn\nBo\n\nGroup 2:\nCy\nDi")]
    assert groups == ["Group 1", "Group 1", "Group 2", "Group 2"]


@pytest.mark.parametrize(
    "text",
    [
        "三年级二班名单\n序号,姓名,性别\n1,王　芳,女\n2,李明轩,男\n3,张婷,女",
        "姓,名\n王,芳\n李,明轩\n张,婷",
        "王芳 李明轩 张婷",
    ],
)
def test_a_chinese_register(text):
    assert [name for name, *_ in read(text, "gbk")] == ["王芳", "李明轩", "张婷"]


def test_two_pupils_with_one_name_are_told_apart():
    assert [name for name, *_ in read("First,Last\nSam,Ng\nSam,Fox\nBo,Li")] == [
        "Sam Ng",
        "Sam Fox",
        "Bo",
    ]
    twins = read_class_list("7B.txt", b"Sam\nsam\nBo")
    assert [pupil.name for pupil in twins.pupils] == ["Sam", "sam 2", "Bo"]
    assert "sam 2" in str(twins.warnings[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\n", "no names"),
        ("\n".join(f"Pupil{at}" for at in range(601)), "over 600 names"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_trusted_is_refused(text, cause):
    with pytest.raises(Problem, match=f"7B.csv.*{cause}"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Group,Name\nGroup 1,Ann\n,Bo\n,Cy\nGroup 2,Di\n,Ed\n,Flo",
        "Group 1,Ann\n,Bo\n,Cy\nGroup 2,Di\n,Ed\n,Flo",
        "Ann\tGroup 1\nBo\nCy\nDi\tGroup 2\nEd\nFlo",
        "Group 1\tGroup 2\nAnn\tDi\nBo\tEd\nCy\tFlo",
        "Group 1: Ann, Bo, Cy\nGroup 2: Di, Ed, Flo",
        "Group 1\nAnn, Bo, Cy\nGroup 2\nDi, Ed, Flo",
        "Name,Age\nGroup 1,\nAnn,9\nBo,9\nCy,8\nGroup 2,\nDi,9\nEd,8\nFlo,9",
    ],
)
def test_no_pupil_is_lost_to_a_groups_name(text):
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    assert read(text) == [(name, "", f"Group {at // 3 + 1}") for at, name in enumerate(names)]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Language\nAnn,en\nBo,Klingon", "line 3: the moderator does not have this language"),
        ("Ann\n" + "B" * 41, "It was cut to 40 characters"),
        ("Name,Language\nAnn,en\n,zh\nBo,en", "line 3: skipped, since it has no name"),
    ],
)
def test_an_odd_row_is_a_warning(text, warning):
    read = read_class_list("7B.csv", text)
    assert len(read.pupils) == 2 and warning in str(read.warnings[0])
