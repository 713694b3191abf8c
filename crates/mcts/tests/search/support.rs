use kinarow_batch::Batch;
use kinarow_core::{Board, Fouls, Grid, splitmix};
use kinarow_mcts::{Found, Leaves, Method, Search, SearchError};

pub(crate) const METHODS: [Method; 2] = [Method::Puct, Method::Gumbel];

/// Every rule word, and nodes with fewer and with more than eight moves.
pub(crate) const RULES: [&str; 12] = [
    "tictactoe",
    "connect4,5x4",
    "10x2,k=3,gravity",
    "4x4,k=3,misere",
    "4x4,k=4,stones=2",
    "5x4,k=4,stones=3",
    "4x4,k=4,wrap",
    "5x4,k=3,exact",
    "6x3,k=3,blockable",
    "renju,6x6",
    "omok,6x6",
    "4x4,k=3,gravity,misere,stones=2",
];

/// A network of noise. Its logits are multiples of ln 2 / 1024, which a tree stores exactly.
pub(crate) fn answer(observation: &[bool], logits: &mut [f32]) -> f32 {
    let hash = observation.iter().fold(0, |hash, &bit| splitmix(hash ^ u64::from(bit)));
    for (action, logit) in (1..).zip(logits) {
        *logit = (splitmix(hash ^ action) % 6000) as f32 * std::f32::consts::LN_2 / 1024.0;
    }
    (hash % 4097) as f32 / 2048.0 - 1.0
}

pub(crate) fn network(leaves: Leaves<bool>) -> Result<(), SearchError> {
    let rows = leaves.values.len();
    let observations = leaves.observations.chunks(leaves.observations.len() / rows);
    let logits = leaves.logits.chunks_mut(leaves.masks.len() / rows);
    for ((observation, logits), value) in observations.zip(logits).zip(leaves.values) {
        *value = answer(observation, logits);
    }
    Ok(())
}

pub(crate) fn run(search: &mut Search, batch: &Batch) -> Found {
    search.run(batch, Fouls::LeftOut, network).unwrap()
}

/// Games that have had some random moves each.
pub(crate) fn varied(rules: &str, games: usize, moves: usize) -> Batch {
    let (mut batch, mut actions) = (Batch::new(rules.parse().unwrap(), games), vec![0; games]);
    for _ in 0..moves {
        batch.write_random_actions(&mut actions).unwrap();
        batch.step(&actions).unwrap();
    }
    batch
}

pub(crate) fn grid(batch: &Batch, game: usize) -> Grid {
    Grid::of(&batch.board(game).unwrap()).unwrap()
}

pub(crate) fn legal(board: &Grid, fouls: Fouls) -> Vec<u32> {
    (0..).zip(fouls.mask(board)).filter(|&(_, is_legal)| is_legal).map(|(at, _)| at).collect()
}

pub(crate) fn after(board: &Grid, action: u32) -> Grid {
    let mut next = board.clone();
    next.play_move(board.move_of_action(action).unwrap()).unwrap();
    next
}
