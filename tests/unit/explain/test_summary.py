import squarely as sq


def test_the_summary_shows_small_coefficients_and_notes():
    table = sq.read_table(b"x,y\n1000,2.1\n2000,2.9\n3000,4.2\n4000,4.8\n5000,6.0\n6000,n.d.\n")
    lines = str(sq.fit("y ~ x", table)).splitlines()
    assert lines[0] == "y ~ x"
    assert [line.split()[:2] for line in lines[3:5]] == [["(Intercept)", "1.09"], ["x", "0.00097"]]
    assert any(line.startswith("Note:") and "n.d." in line for line in lines)


def test_notes_on_unused_columns_are_not_shown():
    table = sq.read_table(b"x,y,z\n1,2,3\n2,4,n.d.\n3,5,4\n")
    assert "n.d." not in str(sq.fit("y ~ x", table))


def test_undefined_and_uncentred_numbers_say_so():
    text = str(sq.fit("y ~ x + z - 1", {"x": [1, 2, 3], "z": [2, 4, 6], "y": [1, 3, 4]}))
    assert "undefined" in text
    assert "Uncentred R²" in text
    assert "nan" not in text


def test_users_text_stays_text():
    fit = sq.fit(
        "y ~ g", {"g": ["!", "!", "<img src=x>\x1b[2J", "<img src=x>\x1b[2J"], "y": [1, 2, 3, 5]}
    )
    assert "g[&lt;img src=x&gt;" in fit._repr_html_()
    assert "<img" not in fit._repr_html_()
    assert "\x1b" not in str(fit)
