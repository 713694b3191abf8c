//! Game trees: random edits beside a plain model, and the way through SGF and serde.

use crate::common::game;
use kinarow_core::{
    Board, Cell, EndedBy, Ending, GameTree, Mark, Move, Note, Opening, Outcome, Player, Rules, Step,
};
use kinarow_record::{EditError, Format, Loss, Record, Warning};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug, Default, PartialEq)]
struct ModelNode {
    comment: Option<String>,
    mark: Option<Mark>,
    ending: Option<Ending>,
    children: Vec<(Step, ModelNode)>,
}

/// A tree as nested lists, with the cursor and the main line as paths.
#[derive(Debug, Default, PartialEq)]
struct Model {
    root: ModelNode,
    path: Vec<Step>,
    main_line: Vec<Step>,
}

impl Model {
    fn of(tree: &GameTree) -> Self {
        fn copy(node: kinarow_core::Node<'_>) -> ModelNode {
            let children =
                node.children().map(|child| (child.step().unwrap(), copy(child))).collect();
            ModelNode {
                comment: node.comment().map(Into::into),
                mark: node.mark(),
                ending: node.ending(),
                children,
            }
        }
        Self { root: copy(tree.root()), path: tree.path(), main_line: tree.last().path() }
    }

    fn here(&mut self) -> &mut ModelNode {
        self.path.iter().fold(&mut self.root, |node, step| {
            &mut node.children.iter_mut().find(|(own, _)| own == step).unwrap().1
        })
    }

    fn play(&mut self, step: Step) {
        let is_at_end = self.path == self.main_line;
        let here = self.here();
        let continues = is_at_end && here.children.is_empty() && here.ending.is_none();
        if here.children.iter().all(|(own, _)| *own != step) {
            here.children.push((step, ModelNode::default()));
        }
        self.path.push(step);
        self.main_line.extend(continues.then_some(step));
    }

    fn end_here(&mut self) {
        self.path.iter().fold(&mut self.root, |node, step| {
            node.children.sort_by_key(|(own, _)| own != step);
            &mut node.children[0].1
        });
        self.main_line = self.path.clone();
    }

    fn take_whole_line(&mut self) {
        self.end_here();
        let mut node = self.here().clone();
        while node.ending.is_none() && !node.children.is_empty() {
            let (step, child) = node.children.remove(0);
            self.main_line.push(step);
            node = child;
        }
    }

    fn delete(&mut self) {
        let was_main = self.main_line.starts_with(&self.path);
        let Some(step) = self.path.pop() else { return };
        self.here().children.retain(|(own, _)| *own != step);
        if was_main {
            self.take_whole_line();
        }
    }
}

#[derive(Clone, Debug)]
enum Edit {
    Play(Index),
    Back,
    Promote,
    EndHere,
    Delete,
    Comment(String),
    Mark(Mark),
    End(Ending),
}

fn edit() -> impl Strategy<Value = Edit> {
    let pieces = vec!["]", "\\", "(;FF[4", ")", ";", "\n", " ", "é", "good move"];
    let claims = vec![Outcome::Draw, Outcome::Win(Player::First), Outcome::Win(Player::Second)];
    prop_oneof![
        12 => any::<Index>().prop_map(Edit::Play),
        4 => Just(Edit::Back),
        1 => Just(Edit::Promote),
        1 => Just(Edit::EndHere),
        1 => Just(Edit::Delete),
        2 => vec(select(pieces), 0..4).prop_map(|pieces| Edit::Comment(pieces.concat())),
        1 => select(Mark::ALL).prop_map(Edit::Mark),
        1 => (select(claims), proptest::option::of(select(EndedBy::ALL)))
            .prop_map(|(claim, ended_by)| Edit::End(Ending { claim, ended_by })),
    ]
}

fn empty_tree() -> impl Strategy<Value = GameTree> {
    let tree = |rules: &str| GameTree::new(rules.parse().unwrap());
    let opened =
        Opening::ALL.iter().map(|&opening| tree("renju,9x9").with_opening(opening).unwrap());
    let plain = ["tictactoe", "connect4,3x3", "4x3,k=3,stones=2", "renju,3x2"].map(tree);
    let handicap = game("", "(;SZ[4]RU[k=3]AB[aa][bb]PL[W])").tree().unwrap();
    select(opened.chain(plain).chain([handicap]).collect::<Vec<_>>())
}

/// A few of the steps that can be made, so that lines meet again, and one that cannot.
fn candidates(tree: &GameTree) -> Vec<Step> {
    let cells = tree.board().rules().size().cells().map(Step::from);
    let all =
        tree.choices().iter().map(|&choice| choice.into()).chain([Move::Pass.into()]).chain(cells);
    let mut trial = tree.clone();
    let legal = all.filter(|&step| trial.play(step).is_ok() && trial.back().is_some());
    legal.take(4).chain([Cell::new(40, 40).into()]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_agree_with_a_plain_model_and_survive_being_stored(mut tree in empty_tree(), edits in vec(edit(), 0..80)) {
        let mut model = Model::default();
        for edit in edits {
            match edit {
                Edit::Play(index) => {
                    if tree.play(*index.get(&candidates(&tree))).is_ok() {
                        model.play(tree.cursor().step().unwrap());
                    }
                }
                Edit::Back => prop_assert_eq!(tree.back(), model.path.pop()),
                Edit::Promote => {
                    tree.promote();
                    if !model.main_line.starts_with(&model.path) {
                        model.take_whole_line();
                    }
                }
                Edit::EndHere => {
                    tree.end_here();
                    model.end_here();
                }
                Edit::Delete => {
                    tree.delete();
                    model.delete();
                }
                Edit::Comment(text) => {
                    tree.set_comment(Some(&text));
                    model.here().comment = Some(text).filter(|text| !text.is_empty());
                }
                Edit::Mark(mark) => {
                    tree.set_mark(Some(mark));
                    model.here().mark = Some(mark);
                }
                Edit::End(ending) => {
                    tree.set_ending(Some(ending));
                    model.here().ending = Some(ending);
                }
            }
            prop_assert_eq!(&Model::of(&tree), &model);
            prop_assert!(tree.game().moves().eq(model.path.iter().filter_map(|step| step.as_move())));
        }
        prop_assert_eq!(&serde_json::from_value::<GameTree>(serde_json::to_value(&tree)?)?, &tree);

        let record = Record::from_tree(&tree)?;
        prop_assert_eq!(&serde_json::from_value::<Record>(serde_json::to_value(&record)?)?, &record);
        let written = record.write(Format::Sgf)?;
        let back = game("", &written.text);
        tree.back_to(0);
        prop_assert_eq!((back.tree()?, back.warnings(), &*written.losses), (tree, &[][..], &[][..]), "{}", written.text);
    }
}

const RESIGNED: &str = "(;GM[4]SZ[15]RE[B+R];B[hh]C[not a good move];W[ih])";

fn moves(names: &str) -> Vec<Move> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn sgf(record: &Record) -> String {
    record.write(Format::Sgf).unwrap().text.replace('\n', "")
}

fn noted(number: usize, comment: &str, variation: &str) -> Result<Record, EditError> {
    let note = Note { number, comment: comment.into(), mark: None, variation: moves(variation) };
    game("", RESIGNED).with_notes([note.clone(), note])
}

#[test]
fn no_edit_can_make_an_illegal_line() {
    for record in [game("", RESIGNED), game("gomoku", "h8 i8")] {
        let error = record.with_moves(moves("h16")).unwrap_err();
        assert_eq!(error.to_string(), "move 1 (h16): h16 is off the board");
    }
    assert_eq!(noted(2, "", "z20").unwrap_err().to_string(), "move 2 (z20): z20 is off the board");
    assert_eq!(noted(1, "", "h8 h8").unwrap_err().to_string(), "move 2 (h8): h8 is already taken");
    assert_eq!(noted(3, "late", ""), Err(EditError::PastTheEnd { moves: 2 }));
    assert_eq!(
        game("", RESIGNED).with_tree(&GameTree::new(Rules::RENJU)),
        Err(EditError::OtherStart)
    );
}

#[test]
fn every_note_is_kept_once() {
    assert_eq!(noted(1, "good move", "").unwrap().comments(), ["not a good move\ngood move"]);
    assert_eq!(noted(0, "a club game", "").unwrap().comments()[0], "a club game");
    assert!(sgf(&noted(1, "", "h8 a15").unwrap()).ends_with("(;W[ih])(;W[aa]))"));
    let longer = noted(2, "", "i8 a15").unwrap();
    assert!(sgf(&longer).ends_with("RE[B+R];B[hh]C[not a good move];W[ih](;)(;B[aa]))"));
    assert_eq!(longer.moves(), moves("h8 i8"));
}

#[test]
fn a_game_that_is_cut_and_played_again_is_as_it_was() {
    let record = game("", RESIGNED);
    let cut = record.clone().at(1).unwrap();
    assert_eq!((cut.claim(), cut.moves().len()), (None, 1));
    for cut in [game("", sgf(&cut)), cut] {
        assert_eq!(sgf(&cut.with_moves(moves("h8 i8")).unwrap()), sgf(&record));
    }
}

#[test]
fn a_line_that_cannot_be_played_is_named_and_copied() {
    for (line, cause) in [
        ("(;W[aa];B[hh]C[taken];W[bb])", "after move 2: h8 is already taken"),
        ("(;C[first];B[aa](;W[bb])(;W[cc]))", "after move 1: black plays a15 out of turn"),
        ("(;AB[aa];W[bb])", "it has set-up stones of its own"),
        ("(;W[zz])", "`zz` is no move"),
    ] {
        let record = game("", format!("(;B[hh](;W[ih]){line})"));
        assert!(
            matches!(record.warnings(), [warning @ Warning::Variation { .. }] if warning.to_string().contains(cause))
        );
        let edited = record.clone().with_tree(&record.tree().unwrap()).unwrap().at(1).unwrap();
        let bare = |text: &str| text.replace(['(', ')'], "");
        assert!(bare(&sgf(&edited)).ends_with(&bare(line)), "{}", sgf(&edited));
        assert_eq!(sgf(&game("", sgf(&edited))), sgf(&edited));
        assert!(record.write(Format::Psq).unwrap().losses.contains(&Loss::Variations));
    }
}

#[test]
fn puzzles_that_share_a_file_keep_their_own_stones() {
    let record = game("", "(;SZ[15](;AB[aa];W[bb])(;AB[cc];W[dd]))");
    assert!(sgf(&record).ends_with("AB[aa](;W[bb])(;AE[aa];AB[cc];W[dd]))"), "{}", sgf(&record));
}

#[test]
fn unknown_properties_stay_on_their_nodes() {
    let record = game("", "(;BR[3d];B[hh]LB[aa:A];TR[bb](;W[aa])(;N[other];W[bb]BL[3]))");
    let mut tree = record.tree().unwrap();
    tree.go_to(moves("h8 b14")).unwrap();
    tree.promote();
    let promoted = sgf(&record.with_tree(&tree).unwrap());
    assert!(
        promoted.ends_with("BR[3d];B[hh]LB[aa:A];TR[bb](;W[bb]BL[3];N[other])(;W[aa]))"),
        "{promoted}"
    );
}

#[test]
fn every_ending_is_kept_by_sgf_and_tables_and_is_drawn() {
    for &way in EndedBy::ALL {
        for claim in [Outcome::Win(Player::Second), Outcome::Draw] {
            let ending = Ending { claim, ended_by: Some(way) };
            let record = game("gomoku", "h8").with_claim(ending);
            for format in [Format::Sgf, Format::Csv, Format::Jsonl] {
                assert_eq!(game("", record.write(format).unwrap().text).ending(), Some(ending));
            }
            assert_eq!(record.write(Format::Psq).unwrap().losses, [Loss::Claim]);
            assert!(record.to_svg().unwrap().text.contains(way.name()));
        }
    }
    assert_eq!(game("", "(;RE[W+Time])").ended_by(), Some(EndedBy::Time));
    assert_eq!(game("", "(;RE[W+3])").ending(), Some(Outcome::Win(Player::Second).into()));
}

#[test]
fn swap2_as_version_1_saved_it_opens_whole() {
    let saved = "(;RU[15x15,k=5]KINAROW[level=easy][opening=swap2 place white];B[aa];W[bb];B[cc];W[dd];B[ee](;W[ff])(;W[gg]))";
    let record = game("", saved);
    let path: Vec<_> = record.tree().unwrap().last().path().iter().map(Step::to_string).collect();
    assert_eq!(path.join(" "), "a15 b14 c13 place d12 e11 white f10");
    assert_eq!((record.setting("level"), record.warnings()), (Some("easy"), &[][..]));
    assert_eq!(game("", sgf(&record)).tree(), record.tree());
    let again = record.clone().at(2).unwrap().with_moves(record.moves().to_vec()).unwrap();
    assert_eq!(again, record);
}

#[test]
fn the_saved_forms_of_a_tree_open() {
    let from_sgf = game("", include_str!("../saved/tree-2.sgf"));
    let from_json: Record = serde_json::from_str(include_str!("../saved/record-1.json")).unwrap();
    assert_eq!(from_sgf, from_json);
    let tree = from_sgf.tree().unwrap();
    assert_eq!((tree.opening(), tree.root().preorder().count()), (Some(Opening::Soosyrv8), 14));
    assert_eq!(from_sgf.ended_by(), Some(EndedBy::Agreement));
}

#[test]
fn a_wide_tree_and_the_deepest_nesting_need_no_recursion() {
    let point = |index: usize| {
        format!("{}{}", (b'a' + (index % 15) as u8) as char, (b'a' + (index / 15) as u8) as char)
    };
    let branch =
        |colour: &str, index: usize, below: &str| format!("(;{colour}[{}]{below})", point(index));
    let leaves: String = (0..100).map(|index| branch("B", index, "")).collect();
    let replies: String = (100..200).map(|index| branch("W", index, &leaves)).collect();
    let wide: String = (200..225).map(|index| branch("B", index, &replies)).collect();
    let deep = format!("{}{}", "(;C[a]".repeat(99_999), ")".repeat(99_999));
    for (text, nodes) in [(wide, 252_526), (deep, 1)] {
        let record = game("", format!("(;SZ[15]{text})"));
        assert_eq!(record.tree().unwrap().root().preorder().count(), nodes);
        assert!(game("", record.write(Format::Sgf).unwrap().text) == record);
    }
}
