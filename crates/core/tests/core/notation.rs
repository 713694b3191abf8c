use kinarow_core::{
    Board, Cell, Grid, Move, Rules, RulesErrorKind, RulesSpec, Size, Symmetry, Variant,
};

#[test]
fn cell_names_round_trip() {
    for (name, col, row) in [
        ("a1", 0, 0),
        ("i9", 8, 8),
        ("z26", 25, 25),
        ("aa1", 26, 0),
        ("zz3", 701, 2),
        ("fan4096", 4095, 4095),
    ] {
        assert_eq!(name.to_uppercase().parse(), Ok(Cell { col, row }));
        assert_eq!(Cell { col, row }.to_string(), name);
    }
    assert!(
        (0..=u16::MAX).map(|n| Cell::new(n, n)).all(|cell| cell.to_string().parse() == Ok(cell))
    );
    assert_eq!(format!("{:>4}|{:<5}|", Cell::new(7, 7), Move::Pass), "  h8|pass |");
    assert_eq!(format!("{:>12}|{:6}|", Rules::RENJU, Rules::RENJU.size()), " renju,15x15|15x15 |");
    let longest: Rules = "4096x4096,exact,blockable,gravity,misere,stones=4096".parse().unwrap();
    assert_eq!(format!("{longest:1}"), longest.to_string());
    assert_eq!(["PASS", "--"].map(str::parse), [Ok(Move::Pass), Ok(Move::Pass)]);
}

#[test]
fn other_text_is_no_cell() {
    for text in [
        "",
        "a",
        "1",
        "a0",
        "8h",
        "a1b",
        "a-1",
        "a+1",
        " a1",
        "é1",
        "a65537",
        "zzzzzzzzzz1",
        "a99999999999",
    ] {
        assert!(
            text.parse::<Cell>()
                .unwrap_err()
                .to_string()
                .starts_with(&format!("`{text}` is not a cell"))
        );
    }
    assert!("é".repeat(99).parse::<Cell>().unwrap_err().to_string().contains("é...`"));
}

#[test]
fn rules_print_in_one_form_that_parses() {
    for (text, printed) in [
        ("tictactoe", "3x3,k=3"),
        ("freestyle", "15x15,k=5"),
        ("gomoku,20x20", "20x20,k=5"),
        ("standard", "15x15,k=5,exact"),
        ("caro", "15x15,k=5,exact,blockable"),
        ("Renju, 19X19", "renju,19x19"),
        ("connect4,9x5", "9x5,k=4,gravity"),
        ("connect6", "19x19,k=6,stones=2"),
        ("connect6,stones=1,k=4,k=7", "19x19,k=7"),
        ("4x4", "4x4,k=4"),
        (
            "stones=3,misere,gravity,blockable,exact,k=4096,1x4096",
            "1x4096,k=4096,exact,blockable,gravity,misere,stones=3",
        ),
    ] {
        let rules: Rules = text.parse().unwrap();
        assert_eq!((rules.to_string(), printed.parse()), (printed.into(), Ok(rules)));
        assert_eq!(RulesSpec::from(rules), printed.parse().unwrap());
    }
}

#[test]
fn bad_rules_name_the_word_and_the_cause() {
    for (text, message) in [
        ("gomoku,fast", "`fast`: unknown rule word"),
        ("3x3x3", "`3x3x3`: unknown rule word"),
        ("3x3,k=-1", "`k=-1`: unknown rule word"),
        ("renju,gravity", "`gravity`: renju does not take"),
        ("renju,k=6", "`k=6`: renju does not take"),
        ("4097x3,k=3", "`4097x3`: a board's side must be from 1 to 4096"),
        ("0x3,k=3", "`0x3`: a board's side must be"),
        ("3x3,k=0", "`k=0`: k must be from 1 to 4096"),
        (
            "3x3,stones=99999999999999999999",
            "`stones=99999999999999999999`: stones a turn must be from 1 to 4096",
        ),
        ("20x20,gomoku", "`gomoku`: a preset must be the first"),
        ("", "a rule word is missing"),
        ("7x5", "the rules give no run length"),
        ("k=4", "the rules give no board size"),
    ] {
        let error = text.parse::<Rules>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
    assert_eq!(Rules::RENJU.with(Variant::Misere).unwrap_err().kind(), RulesErrorKind::NotForRenju);
}

#[test]
fn a_file_supplies_what_the_words_leave_out() {
    let size = Size::new(20, 20).unwrap();
    let complete = |text: &str| {
        text.parse::<RulesSpec>()
            .unwrap()
            .complete(Some(size), Some(5))
            .map(|rules| rules.to_string())
    };
    assert_eq!(complete("renju").unwrap(), "renju,20x20");
    assert_eq!(complete("exact").unwrap(), "20x20,k=5,exact");
    assert_eq!(complete("k=6").unwrap(), "20x20,k=6");
    assert_eq!(complete("gomoku,15x15").unwrap_err().kind(), RulesErrorKind::SizeConflict(size));
}

#[test]
fn each_symmetry_moves_a_cell_as_its_name_says() {
    let images = Symmetry::ALL.map(|symmetry| {
        symmetry.apply(Cell::new(1, 0), Size::new(4, 4).unwrap()).unwrap().to_string()
    });
    assert_eq!(images, ["b1", "c1", "b4", "c4", "a2", "d3", "a3", "d2"]);
    assert_eq!(Symmetry::Transpose.apply(Cell::new(0, 0), Rules::CONNECT4.size()), None);
}

#[test]
fn labels_line_up_on_wide_boards() {
    let mut board = Grid::new("704x10,k=5".parse().unwrap());
    board.play(Cell::new(703, 0)).unwrap();
    let drawn = board.to_string();
    let rows: Vec<&str> = drawn.lines().collect();
    assert!(
        rows[0].starts_with("10   .")
            && rows[9].ends_with(".   X")
            && rows[10].ends_with(" zz aaa aab")
    );
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
}

#[test]
fn some_rules_leave_no_room_for_a_line() {
    let has_room = |rules: &str| rules.parse::<Rules>().unwrap().has_room_for_a_line();
    for rules in [
        "gomoku",
        "1x1,k=1",
        "5x1,k=3",
        "2x4,k=4,gravity",
        "4x4,k=4,wrap",
        "1x9,k=2,gravity,stones=2",
    ] {
        assert!(has_room(rules), "{rules}");
    }
    for rules in ["4x4,k=5", "4x1,k=3", "1x9,k=2,gravity", "4x4,k=5,wrap"] {
        assert!(!has_room(rules), "{rules}");
    }
}
