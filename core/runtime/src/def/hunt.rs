use lookout_schema::described;

described! {
    /// The search that states with the Hunt behaviour take part in. The squad works out where its target could have got to.
    pub struct Hunt {
        /// From fumbling at 0 to relentless at 1. At 0.5 the other settings hold as they are.
        thoroughness: f32 = 0.5 => share(),
        /// How fast they take the target to run.
        target_speed: f32 = 4.0 => speed().legal(0.1, 100.0).label("Assumed speed"),
        /// How far on foot they take it to go at most.
        reach: f32 = 50.0 => metres(100.0).legal(1.0, 200.0),
        /// How much they trust the way that it was heading. At 0 every way is as likely.
        lean: f32 = 0.6 => share().label("Trust in heading"),
        /// The share of a cell's belief that seeps to its neighbours in a second, so that cleared ground fills again.
        refill: f32 = 0.03 => per_second(0.5).legal(0.0, 2.0),
        /// The size of the cells that the floor is split into. It is never under a 32nd of the reach.
        cell_size: f32 = 2.0 => metres(5.0).legal(0.5, 50.0),
        /// How much a guard prefers a place where the target is likely to be.
        belief_weight: f32 = 1.0 => factor(2.0).label("Weight of belief"),
        /// How much it prefers a place that is near on foot.
        nearness_weight: f32 = 0.5 => factor(2.0).label("Weight of nearness"),
        /// How much it prefers a place that is far from where the others are going.
        spacing_weight: f32 = 0.5 => factor(2.0).label("Weight of spacing"),
        /// They give up once no more than this share of the belief is left.
        give_up_below: f32 = 0.02 => share().usual(0.0, 0.5),
        /// They give up this long after the latest sign of the target.
        give_up_after: f32 = 75.0 => seconds(180.0),
        /// How long a guard looks about where a walk ends.
        pause: f32 = 1.0 => seconds(5.0),
        /// How far to each side it glances as it walks.
        glance: f32 = 35.0 => degrees(0.0, 80.0),
    }
}

impl Hunt {
    /// From a quarter when fumbling to four times when relentless.
    fn persistence(&self) -> f32 {
        libm::exp2f(4.0 * self.thoroughness - 2.0)
    }

    /// The share of belief at which they give up, given their thoroughness.
    pub fn least_belief(&self) -> f32 {
        self.give_up_below / self.persistence()
    }

    /// The seconds after which they give up, given their thoroughness.
    pub fn longest(&self) -> f32 {
        self.give_up_after * self.persistence()
    }

    pub(crate) fn pause_seconds(&self) -> f32 {
        self.pause * 2.0 * (1.0 - self.thoroughness)
    }

    /// How much chance has to say in the choice of a goal, from 0 to 1.
    pub(crate) fn fumbling(&self) -> f32 {
        (1.0 - 2.0 * self.thoroughness).max(0.0)
    }
}
