/// Why the world refused a call. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The id is stale, or from another world.
    #[error("there is no such guard; it may have been removed")]
    NoSuchGuard,
    /// The id is stale, or from another world.
    #[error("there is no such target; it may have been removed")]
    NoSuchTarget,
    /// A number is NaN, infinite, or negative where it cannot be.
    #[error("a number is NaN, infinite, or negative where it cannot be")]
    BadNumber,
    /// The id is stale, or from another world.
    #[error("there is no such place; it may have been removed")]
    NoSuchPlace,
    /// The id is stale, or from another world.
    #[error("there is no such zone; it may have been removed")]
    NoSuchZone,
    /// An outline has fewer than three corners.
    #[error("a zone needs at least three corners")]
    TooFewCorners,
    /// A piece of a level's outline has fewer than two corners, or all of them have too many.
    #[error(
        "each piece of an outline needs two corners, and all of them can have {} at most",
        crate::Outline::MOST_CORNERS
    )]
    BadOutline,
    /// The call is for a guard with a body.
    #[error("this guard has no body; add it with one")]
    NoBody,
    /// The id is stale, or from another world.
    #[error("there is no such lamp; it may have been removed")]
    NoSuchLamp,
}
