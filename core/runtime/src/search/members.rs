//! Splits a search among its members.

use glam::{Vec2, Vec3};

use super::{Cell, CellKey, CellState, Search, Walks};
use crate::{GuardId, time::Time};

/// A guard keeps walking to its cell for this many seconds even once it is seen, or it would zigzag.
const COMMITMENT: f32 = 1.5;
/// A guard looks about for this many seconds where a walk ends, and before it doubles back.
const PAUSE: f32 = 1.8;
/// A cell straight behind counts as this many metres further than one straight ahead.
const TURN_COST: f32 = 4.0;
/// Cells within this many metres of another member's count as further away.
const ELBOW_ROOM: f32 = 6.0;

/// What a guard tells the search when it asks for a job.
pub(crate) struct Searcher {
    pub id: GuardId,
    pub position: Vec3,
    pub facing: Vec2,
    pub can_walk: bool,
    /// Once its walk has ended, whether it got there.
    pub progress: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Job {
    /// Close to this distance of the centre.
    Approach(Vec3, f32),
    Check(Vec3),
    /// Stand, and look about.
    Pause,
    /// Stand, and look toward the centre.
    Watch(Vec3),
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub id: GuardId,
    /// Its bit in each cell's `failed`.
    pub bit: u64,
    pub position: Vec3,
    pub walks: bool,
    pub approached: bool,
    pub task: Task,
    pub since: Time,
    pub walks_to: Walks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Approach,
    Check(CellKey),
    Pause,
    Watch,
}

impl Member {
    /// Makes it close in on the centre again.
    pub fn send_back(&mut self) {
        self.approached = false;
    }

    fn could_check(&self, cell: &Cell) -> bool {
        self.walks && cell.state == CellState::Open && cell.failed & self.bit == 0
    }
}

impl Search {
    pub fn has(&self, guard: GuardId) -> bool {
        self.members.iter().any(|member| member.id == guard)
    }

    /// Each member that is on its way to a cell, and that cell.
    pub fn claims(&self) -> impl Iterator<Item = (GuardId, &Cell)> {
        self.members.iter().filter_map(|member| match member.task {
            Task::Check(key) => Some((member.id, self.area.cell(key)?)),
            _ => None,
        })
    }

    /// Where floor must be reachable from.
    pub(super) fn walker_position(&self) -> Vec3 {
        self.members.iter().find(|member| member.walks).map_or(self.centre, |member| member.position)
    }

    fn needs_approach(&self, member: &Member) -> bool {
        member.walks && !member.approached && self.lead.clue.is_detected()
    }

    pub(super) fn is_complete(&self, now: Time) -> bool {
        let cells = &self.area.cells;
        if cells.iter().any(|cell| cell.is_in_question()) {
            return false;
        }
        let mut walkers = self.members.iter().filter(|member| member.walks).peekable();
        if walkers.peek().is_none() {
            return now.waited(self.pass_started, self.settings.patience)
                || cells.iter().all(|cell| cell.state != CellState::Open);
        }
        let someone_came = !walkers.all(|member| self.needs_approach(member));
        someone_came && !cells.iter().any(|cell| self.members.iter().any(|member| member.could_check(cell)))
    }

    /// The guard's job, and whether it is a new one.
    pub fn job_for(&mut self, searcher: &Searcher, now: Time) -> (Job, bool) {
        let joined = !self.has(searcher.id);
        let index = self.join(searcher, now);
        let (old, since) = (self.members[index].task, self.members[index].since);
        let gave_up = searcher.progress == Some(false) || now.waited(since, self.settings.patience);
        let bit = self.members[index].bit;
        let keep = match old {
            Task::Watch => false,
            Task::Pause => !now.waited(since, PAUSE),
            Task::Approach => {
                // Walking to the centre may take any time, so only the game can call it off.
                self.members[index].approached |= searcher.progress.is_some();
                false
            }
            Task::Check(key) => self.area.cell_mut(key).is_some_and(|cell| {
                if searcher.progress == Some(true) {
                    cell.state = CellState::Searched;
                } else if gave_up {
                    cell.failed |= bit;
                }
                searcher.progress.is_none()
                    && !gave_up
                    && (cell.state == CellState::Open || !now.waited(since, COMMITMENT))
            }),
        };
        let task = match old {
            _ if self.needs_approach(&self.members[index]) => Task::Approach,
            _ if keep => old,
            Task::Approach | Task::Check(_) if searcher.progress.is_some() => Task::Pause,
            _ => self.next_task(index, searcher.facing).unwrap_or(old),
        };
        let fresh = joined || task != old;
        if fresh {
            (self.members[index].task, self.members[index].since) = (task, now);
        }
        let job = match task {
            Task::Approach => Job::Approach(self.centre, self.settings.approach),
            Task::Check(key) => Job::Check(self.area.cell(key).map_or(self.centre, |cell| cell.place)),
            Task::Pause => Job::Pause,
            Task::Watch => Job::Watch(self.centre),
        };
        (job, fresh)
    }

    /// Returns the guard's index among the members. The first to come are the ones who walk.
    fn join(&mut self, searcher: &Searcher, now: Time) -> usize {
        let index = self.members.iter().position(|member| member.id == searcher.id).unwrap_or_else(|| {
            let taken = self.members.iter().fold(0_u64, |bits, member| bits | member.bit);
            let (id, position, bit) = (searcher.id, searcher.position, 1 << taken.trailing_ones().min(63));
            self.members.push(Member {
                id,
                bit,
                position,
                walks: false,
                approached: false,
                task: Task::Watch,
                since: now,
                walks_to: Walks::default(),
            });
            self.members.len() - 1
        });
        let walkers = self.members.iter().filter(|member| member.walks).count();
        let room = self.settings.most_searchers.is_none_or(|most| walkers < most as usize);
        let member = &mut self.members[index];
        member.position = searcher.position;
        member.walks = searcher.can_walk && (member.walks || room);
        index
    }

    /// `None` while the game is asked how far the likeliest cells are on foot.
    fn next_task(&mut self, index: usize, facing: Vec2) -> Option<Task> {
        let position = self.members[index].position;
        self.members[index].walks_to.measure_from(position);
        let member = &self.members[index];
        let ranked = self.ranked_cells(member, facing);
        let next = ranked.first().map(|cell| (cell.key, cell.place));
        if next.is_some_and(|(key, _)| member.walks_to.detour(key).is_none()) {
            let keys: Vec<_> = ranked.iter().map(|cell| cell.key).collect();
            self.members[index].walks_to.request(keys);
            return None;
        }
        let walks_on = next.is_some_and(|(_, place)| facing.dot((place - position).truncate()) > 0.0);
        Some(match member.task {
            Task::Approach | Task::Check(_) if !walks_on => Task::Pause,
            Task::Approach | Task::Check(_) | Task::Pause | Task::Watch => {
                next.map_or(Task::Watch, |(key, _)| Task::Check(key))
            }
        })
    }

    /// The best first. A walk that has not been measured counts as straight, which is the least that it can be.
    fn ranked_cells(&self, member: &Member, facing: Vec2) -> Vec<&Cell> {
        let others: Vec<_> = self.claims().filter(|(id, _)| *id != member.id).map(|(_, cell)| cell).collect();
        let cost = |cell: &Cell| {
            let offset = cell.place - member.position;
            let turn = (1.0 - facing.dot(offset.truncate().normalize_or_zero())) / 2.0;
            let crowding: f32 =
                others.iter().map(|other| (ELBOW_ROOM - other.place.distance(cell.place)).max(0.0)).sum();
            offset.length() + member.walks_to.detour(cell.key).unwrap_or(0.0) + turn * TURN_COST + crowding
        };
        let is_free =
            |cell: &&Cell| member.could_check(cell) && others.iter().all(|other| other.key != cell.key);
        let mut ranked: Vec<_> =
            self.area.cells.iter().filter(is_free).map(|cell| (cost(cell), cell)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, cell)| cell).collect()
    }
}
