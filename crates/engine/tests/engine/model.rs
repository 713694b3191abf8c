//! Files of weights.

use kinarow_core::{Board, Grid, Rules, splitmix};
use kinarow_engine::{Engine, Limit, Model};

const HEADER: usize = 24;

/// The built-in model's file, with other weights.
fn file_of(mut weight: impl FnMut() -> i16) -> Vec<u8> {
    let mut bytes = Model::default().as_bytes().to_vec();
    bytes[HEADER..].as_chunks_mut().0.fill_with(|| weight().to_le_bytes());
    let checksum = bytes[HEADER..].iter().fold(0, |sum, &byte| splitmix(sum ^ u64::from(byte)));
    bytes[HEADER - 8..HEADER].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn a_file_is_read_whole_or_refused_with_the_cause() {
    let own = Model::default().as_bytes().to_vec();
    assert_eq!(Model::read(&own[..]).unwrap(), Model::default());
    let changed = |at: usize| {
        Vec::from_iter((0..).zip(&own).map(|(place, byte)| byte ^ u8::from(place == at) << 1))
    };
    for (bytes, cause) in [
        (Vec::new(), "no file of kinarow's weights"),
        (own[HEADER..].to_vec(), "no file of kinarow's weights"),
        (own[..10].to_vec(), "cut short after 10 of"),
        (own[..own.len() - 1].to_vec(), "cut short"),
        ([&own[..], &[0]].concat(), "damaged"),
        (changed(8), "version 3"),
        (changed(12), "damaged"),
        (changed(5000), "damaged"),
    ] {
        let message = Model::read(&bytes[..]).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Model::read(std::io::repeat(0)).is_err());
}

#[test]
fn each_engine_plays_by_its_own_weights_however_wild() {
    let mut rng = fastrand::Rng::with_seed(0);
    let wild = [file_of(|| 0), file_of(|| i16::MAX), file_of(|| i16::MIN), file_of(|| rng.i16(..))];
    let game = |model: Model| {
        let (mut engine, mut board) = (Engine::new().with_model(model), Grid::new(Rules::RENJU));
        while board.stone_count() < 12
            && let Ok(found) = engine.search(&board, Limit::new().with_nodes(500))
        {
            board.play_move(found.best).unwrap();
        }
        board
    };
    let usual = game(Model::default());
    for file in wild {
        assert_ne!(game(Model::read(&file[..]).unwrap()), usual);
    }
    assert_eq!(game(Model::default()), usual);
}
