//! The outlooks' scans, filed by place.

use std::{ops::Range, sync::Arc};

use super::{
    Levels, Places, Posture, Rounds,
    scan::{Scanner, earshot},
};
use crate::{
    level::SoundLinks,
    run::{Progress, Stopped},
};

/// Each takes 12 bytes.
const MOST_ENTRIES: usize = 60_000_000;
/// How many outlooks are scanned before their results are filed, which bounds the memory that both take.
const BATCH: usize = 2048;

/// What some outlooks sense, one place after the other.
#[derive(Debug)]
struct Sheet {
    /// Where each place's entries begin, and then where the last ones end.
    starts: Vec<u32>,
    /// An outlook's index, and what it senses.
    entries: Vec<(u32, Levels)>,
}

/// Who senses a target at each place. A clone shares what has been scanned so far.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    places: Arc<Places>,
    postures: Vec<Posture>,
    sheets: Vec<Arc<Sheet>>,
    scanned: usize,
}

/// One guard's hold on one place.
pub(crate) struct Watch<'a> {
    /// His index in the scenario.
    pub guard: usize,
    pub slots: &'a [Range<usize>],
    pub levels: Levels,
}

impl Sheet {
    /// A counting sort of scans, whose outlooks are numbered on from `first`.
    fn new(places: usize, first: usize, scans: &[Vec<(u32, Levels)>]) -> Self {
        let mut starts = vec![0; places + 1];
        scans.iter().flatten().for_each(|(place, _)| starts[*place as usize] += 1);
        for place in 1..starts.len() {
            starts[place] += starts[place - 1];
        }
        let mut entries = vec![(0, Levels::default()); starts[places] as usize];
        for (outlook, scan) in (first as u32..).zip(scans) {
            for &(place, levels) in scan {
                starts[place as usize] -= 1;
                entries[starts[place as usize] as usize] = (outlook, levels);
            }
        }
        Self { starts, entries }
    }
}

impl Table {
    /// The postures of one stance must be together.
    pub fn new(places: Arc<Places>, postures: Vec<Posture>) -> Self {
        Self { places, postures, sheets: Vec::new(), scanned: 0 }
    }

    /// Scans the outlooks that are new to it.
    pub fn catch_up(&mut self, rounds: &Rounds, progress: &Progress) -> Result<(), Stopped> {
        let (stage, count, new) = (rounds.stage(), self.places.all.len(), &rounds.outlooks[self.scanned..]);
        let range = new.iter().map(|outlook| earshot(outlook, &self.postures)).fold(0.0, f32::max);
        let sound = SoundLinks::new(stage.level(), count, range);
        let scanner = Scanner { stage, places: &self.places, postures: &self.postures, sound };
        for batch in new.chunks(BATCH) {
            let scans = progress.each(batch, |outlook| Ok(scanner.scan(outlook)))?;
            self.sheets.push(Arc::new(Sheet::new(count, self.scanned, &scans)));
            self.scanned += batch.len();
            if self.sheets.iter().map(|sheet| sheet.entries.len()).sum::<usize>() > MOST_ENTRIES {
                let why = "the guards cover too much ground for a grid this fine; use a coarser one";
                return Err(Stopped::Refused(why.to_owned()));
            }
        }
        Ok(())
    }

    /// Each outlook that senses the place at this index. No two of one guard's share a slot.
    pub fn watches<'a>(&'a self, rounds: &'a Rounds, place: usize) -> impl Iterator<Item = Watch<'a>> {
        let entries = self.sheets.iter().flat_map(move |sheet| {
            &sheet.entries[sheet.starts[place] as usize..sheet.starts[place + 1] as usize]
        });
        entries.map(|&(outlook, levels)| Watch {
            guard: rounds.outlooks[outlook as usize].guard,
            slots: &rounds.spans[outlook as usize],
            levels,
        })
    }
}

impl Watch<'_> {
    /// For how many slots it lasts.
    pub fn length(&self) -> usize {
        self.slots.iter().map(|span| span.len()).sum()
    }
}
