//! The numbers that a condition can compare.

use crate::{Cause, def::Quantity, guard::data::GuardRef};

impl GuardRef<'_> {
    /// `None` if it is about what the guard attends to, and there is nothing.
    pub fn quantity(&self, quantity: &Quantity) -> Option<f32> {
        let inputs = || self.focus().map(|record| self.inputs_at(record.source, record.place));
        match quantity {
            Quantity::Number(number) => Some(*number),
            Quantity::Parameter(name) => Some(self.preset.parameter(name)),
            Quantity::Variable(name) => Some(self.mind.counter(name)),
            Quantity::Input(input) => {
                Some(inputs()?.get(*input, [self.def().sight.range, self.def().sight.half_angle]))
            }
            Quantity::Fact(name) => Some(self.focus()?.facts.get(name)),
            Quantity::Graph(key) => {
                let (graph, inputs) = (self.preset.graph(key)?, inputs().unwrap_or_default());
                Some(graph.run(graph.reading(&inputs), inputs.facts(), &self.mind.counters, &mut Vec::new()))
            }
        }
    }

    pub fn cause_of_comparing(&self, left: &Quantity, right: &Quantity) -> Cause {
        match (left, right) {
            (Quantity::Variable(name), _) | (_, Quantity::Variable(name)) => self.cause_of_variable(name),
            _ => Cause::Condition,
        }
    }
}
