//! Numbered images as a clip.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::scene::clip::{Clip, Frames, Still};
use crate::scene::files::Files;
use crate::scene::numbered::Numbered;
use crate::scene::picture::raster::pixels;
use crate::{Error, Result};

/// The clip and its files. It starts at the lowest number.
pub(super) fn open(files: &Files, names: &Numbered, per_second: f64) -> Result<(Clip, Vec<PathBuf>)> {
    let mut numbers: Vec<u32> =
        files.names_beside(names.path()).iter().filter_map(|name| names.frame_named(name)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    if let Some(pair) = numbers.windows(2).find(|pair| pair[1] != pair[0] + 1) {
        return Err(Error::file(names.path(), format!("{} is missing", names.path_of(pair[0] + 1).display())));
    }
    let paths: Vec<PathBuf> = numbers.into_iter().map(|number| names.path_of(number)).collect();
    if paths.is_empty() {
        return Err(Error::file(names.path(), format!("there is no file such as {}", names.path_of(1).display())));
    }
    let (files, listed, length) = (files.clone(), paths.clone(), Duration::from_secs_f64(per_second.recip()));
    let open = move || {
        let (files, mut first_size) = (files.clone(), None);
        let still = move |path: PathBuf| match pixels(&files, &path)? {
            (size, pixels) if size == *first_size.get_or_insert(size) => {
                Ok(Still { size, pixels: pixels.into_flattened(), length })
            }
            (size, _) => Err(Error::file(&path, format!("it is {size}, unlike the frames before it"))),
        };
        Ok(Box::new(listed.clone().into_iter().map(still)) as Frames)
    };
    Ok((Clip { length: length * paths.len() as u32, per_second, open: Arc::new(open) }, paths))
}
