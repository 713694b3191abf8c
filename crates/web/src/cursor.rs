//! What `Game` and `GameTree` both tell of the line up to the cursor.

use crate::game::Game;
use crate::input::Input;
use crate::output::{Result, text_or_null, texts, to_js};
use crate::start::Start;
use crate::tree::GameTree;
use kinarow_core::{Board, Seat, StandardOpening, Stones};
use std::collections::BTreeSet;
use wasm_bindgen::prelude::*;

macro_rules! members_of {
    ($class:ident) => {
        #[wasm_bindgen]
        impl $class {
            /// The rules, spelled out: `15x15,k=5`.
            #[wasm_bindgen(getter)]
            pub fn rules(&self) -> String {
                self.tree.board().rules().to_string()
            }

            /// The stones before the first move, unless there are none and the first player begins.
            #[wasm_bindgen(getter, unchecked_return_type = "Start | null")]
            pub fn start(&self) -> Result<JsValue> {
                let start = self.tree.start();
                to_js(&Start::new(&start, Some(start.to_move())))
            }

            /// The cells that belong to nobody, and that no line passes through.
            #[wasm_bindgen(getter)]
            pub fn blocked(&self) -> Vec<String> {
                texts(BTreeSet::from_iter(self.tree.board().blocked()))
            }

            /// The steps that lead to the position: its moves, and an opening's choices and offers.
            #[wasm_bindgen(getter)]
            pub fn path(&self) -> Vec<String> {
                texts(self.tree.path())
            }

            /// How the game stands, in words. The wording may change.
            #[wasm_bindgen(getter)]
            pub fn sentence(&self) -> String {
                self.tree.sentence().to_string()
            }

            /// A shorter `sentence`, with these names for the two sides: `Red wins`.
            pub fn brief(
                &self,
                #[wasm_bindgen(unchecked_param_type = "readonly [string, string]")] sides: JsValue,
            ) -> Result<String> {
                let [first, second] = Input::new("the sides", sides).pair()?;
                Ok(self.tree.sentence().brief([first.text()?, second.text()?]).to_string())
            }

            /// The opening rule.
            #[wasm_bindgen(getter, unchecked_return_type = "Opening | null")]
            pub fn opening(&self) -> JsValue {
                text_or_null(self.tree.opening())
            }

            /// Which of renju's 26 openings the first three moves make, from `D1` to `I13`.
            #[wasm_bindgen(getter = standardOpening, unchecked_return_type = "string | null")]
            pub fn standard_opening(&self) -> JsValue {
                text_or_null(StandardOpening::of(self.tree.game()))
            }

            /// Whether the opening rule still has a say.
            #[wasm_bindgen(getter = isInOpening)]
            pub fn is_in_opening(&self) -> bool {
                self.tree.is_in_opening()
            }

            /// Who is to choose, offer or move. Without an opening rule, the opener is the first player.
            #[wasm_bindgen(getter = seatToAct, unchecked_return_type = "Seat")]
            pub fn seat_to_act(&self) -> String {
                self.tree.seat_to_act().to_string()
            }

            /// What `seatToAct` must choose among now; nothing if it is to name a cell.
            #[wasm_bindgen(getter, unchecked_return_type = "Choice[]")]
            pub fn choices(&self) -> Vec<String> {
                texts(self.tree.choices())
            }

            /// How many stones, of both colours, `seatToAct` still places before a choice of colour.
            #[wasm_bindgen(getter = stonesToPlace)]
            pub fn stones_to_place(&self) -> usize {
                self.tree.stones_to_place()
            }

            /// How many candidates for the fifth stone `seatToAct` still offers, each by playing its cell.
            #[wasm_bindgen(getter = offersToMake)]
            pub fn offers_to_make(&self) -> usize {
                self.tree.offers_to_make()
            }

            /// The cells that have been offered, until white has picked one by playing it.
            #[wasm_bindgen(getter)]
            pub fn offers(&self) -> Vec<String> {
                texts(self.tree.offers())
            }

            /// The side that a seat ends up with; `null` while a swap may still come.
            #[wasm_bindgen(unchecked_return_type = "Player | null")]
            pub fn colour(
                &self,
                #[wasm_bindgen(unchecked_param_type = "Seat")] seat: JsValue,
            ) -> Result<JsValue> {
                Ok(text_or_null(self.tree.colour(Input::new("the seat", seat).one_of(&Seat::ALL)?)))
            }

            /// The side that a seat holds for now.
            #[wasm_bindgen(unchecked_return_type = "Player")]
            pub fn side(
                &self,
                #[wasm_bindgen(unchecked_param_type = "Seat")] seat: JsValue,
            ) -> Result<String> {
                Ok(self.tree.side(Input::new("the seat", seat).one_of(&Seat::ALL)?).to_string())
            }
        }
    };
}

members_of!(Game);
members_of!(GameTree);
