import pytest

from moderator.decks.classes.class_list import names_in, read_class_list, read_players

PEOPLE = [("John", "Smith"), ("Mary Jo", "Jones"), ("Ali", "van Dam"), ("Liam", "O'Neil")]


@pytest.mark.parametrize(
    "shape",
    [
        "{given} {family}",
        "{family}, {given}",
        "Name\n{family}, {given}",
        "{n}.\t{given} {family}",
        "{n}. {family}, {given}",
        "{n}\t{family}, {given}\t7B",
        "{given}\t{family}",
        '"{family}, {given}",{n}',
        "2024{n}7\t{given}\t{family}\tF",
        "{given} {family}\tpupil{n}@school.example",
        "{given} {family} <pupil{n}@school.example>;",
        "Class 7B register\nNo.\tStudent\tDate of birth\n{n}\t{family}, {given}\t1/{n}/2014",
        "Class list\n{n},{given} {family}",
        "Name,Group\n{family}, {given},1",
        "2024{n}7 {given} {family}",
        "-{given} {family}",
    ],
)
def test_a_register_gives_one_player_a_person(shape):
    top, _, line = shape.rpartition("\n")
    lines = [line.format(n=n, given=g, family=f) for n, (g, f) in enumerate(PEOPLE, 1)]
    text, names = "\r\n".join([top, *lines]), tuple(map(" ".join, PEOPLE))
    assert read_players(text).names == read_class_list("7B", text).names == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", ""),
        ("Ann", "Ann"),
        ("Ann, Bo", "Ann|Bo"),
        ("Ann, Bo, Cy", "Ann|Bo|Cy"),
        ("Ann, Bo, Cy, Di, Ed and Flo", "Ann|Bo|Cy|Di|Ed|Flo"),
        ("王和平、李明、张婷和刘洋", "王和平|李明|张婷|刘洋"),
        ("R2D2\nMum\nTeacher", "R2D2|Mum|Teacher"),
        ("Ann;Bo\tCy，Di、Ed", "Ann|Bo|Cy|Di|Ed"),
        ("Ann, Bo\nCy, Di\nEd, Flo", "Ann|Bo|Cy|Di|Ed|Flo"),
        ("Ann, Bo, Cy,\nDi, Ed", "Ann|Bo|Cy|Di|Ed"),
        ("Ann\nBo, Cy\nDi\nEd", "Ann|Bo|Cy|Di|Ed"),
        (
            "A Li, B Wu\nC Ng, D Ho\nE Su, F Yu\nG Xi, H Ma",
            "A Li|B Wu|C Ng|D Ho|E Su|F Yu|G Xi|H Ma",
        ),
        ("1. Ann\r\n2) Mary Jo,\n\n- Cy\t小安、小波", "Ann|Mary Jo|Cy|小安|小波"),
        (
            "王芳，李明\n张婷，刘洋\n陈晨，赵磊\n周杰，吴昊",
            "王芳|李明|张婷|刘洋|陈晨|赵磊|周杰|吴昊",
        ),
        ("1 王芳 女\n2 李明轩 男\n3 张　婷 女", "王芳|李明轩|张婷"),
        ("Ann, Bo, R2D2\nCy, Di", "Ann|Bo|R2D2|Cy|Di"),
        ("Ann, ann, Bo", "Ann|ann|Bo"),
        ("Team 1\nTeam 2\nTeam 3", "Team 1|Team 2|Team 3"),
        ("Player 1, Player 2, Player 3", "Player 1|Player 2|Player 3"),
        ("1, 2, 3, 4", "1|2|3|4"),
        ("M, F, A, B", "M|F|A|B"),
        (
            "Mum and Dad\nJ. Smith\nJuan Carlos de la Cruz",
            "Mum and Dad|J. Smith|Juan Carlos de la Cruz",
        ),
        ("Juan Carlos de la Cruz\nAnn\nBo\nCy", "Juan Carlos de la Cruz|Ann|Bo|Cy"),
        ("Ann\n\nBo\nCy\nDi", "Ann|Bo|Cy|Di"),
        ("Ann\nbo\ncy\ndi", "Ann|bo|cy|di"),
        ("<b>Ann</b>\n=1+1\n+Bo\n@Cy", "<b>Ann</b>|=1+1|+Bo|@Cy"),
    ],
)
def test_names_that_are_typed_stay_as_they_are(text, names):
    assert "|".join(read_players(text).names) == names


def test_a_line_that_could_be_one_person_or_two_is_asked_about():
    text = "Ng, Ann\nFox, Bo\nLi, Cy\nWu, Di"
    (asked,) = read_players(text).questions
    assert (str(asked.wording), asked.answer) == ('Is "Ng, Ann" more than one person?', False)
    assert len(read_players(text, changed=[asked.id]).names) == 8
    assert read_players("Ng, Ann\nBo\nCy\nDi").questions[0].answer
    assert read_players("Ann, Bo, Cy, Di").questions == read_players("Ann\nBo\nCy").questions == ()


def test_one_long_name_is_whole_where_one_name_is_enough():
    assert names_in("Juan Carlos García López") == ("Juan Carlos García López",)
