use std::{ffi::CStr, mem::MaybeUninit, net::TcpListener, ptr, thread, time::Duration};

use super::calls::{last_error, made};
use crate::{boundary::LookoutStatus, link::*, outline::*, values::LookoutVec3, world::*};

#[test]
fn an_outline_is_set_whole_or_not_at_all() {
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 100.0, out));
    let points = [[0.0; 3], [200.0, 0.0, 0.0]].map(LookoutVec3::from);
    let add = |world: &mut LookoutWorld, count, height| {
        let status = unsafe {
            lookout_outline_add(Some(world), c"fence".as_ptr(), points.as_ptr(), count, false, height)
        };
        assert_eq!(status, LookoutStatus::Ok);
    };
    add(&mut world, 2, 0.0);
    add(&mut world, 2, 110.0);
    assert_eq!(lookout_outline_finish(Some(&mut world)), LookoutStatus::Ok);
    add(&mut world, 1, 0.0);
    assert_eq!(lookout_outline_finish(Some(&mut world)), LookoutStatus::BadArgument);
    assert!(last_error().contains("needs two corners"));
    let heights: Vec<_> = world.world.outline().pieces().iter().map(|piece| piece.height).collect();
    assert_eq!(heights, [None, Some(1.1)]);
    assert_eq!(lookout_outline_finish(Some(&mut world)), LookoutStatus::Ok);
    assert!(world.world.outline().is_empty());
}

#[test]
fn a_link_that_is_hung_up_on_says_so_and_pauses_nothing() {
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    assert_eq!(unsafe { lookout_link_start(Some(&mut world), ptr::null()) }, LookoutStatus::BadArgument);
    assert_eq!(lookout_link_paused(None, Some(&mut MaybeUninit::uninit())), LookoutStatus::BadArgument);

    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = port.local_addr().unwrap();
    let (name, at) = (c"Heist".as_ptr(), format!("{address}\0"));
    let status = unsafe { lookout_link_start_at(Some(&mut world), name, at.as_ptr().cast(), name) };
    assert_eq!(status, LookoutStatus::Ok);
    drop(port.accept().unwrap());
    let line = (0..60_000).find_map(|_| {
        thread::sleep(Duration::from_millis(1));
        assert!(!made(|out| lookout_link_paused(Some(&mut world), out)));
        let line = unsafe { CStr::from_ptr(made(|out| lookout_link_next_message(Some(&mut world), out))) };
        (!line.is_empty()).then(|| line.to_string_lossy().into_owned())
    });
    assert_eq!(line, Some(format!("the editor at {address} has gone")));
}
