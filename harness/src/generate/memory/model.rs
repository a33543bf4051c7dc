//! Carries transfers out on plain byte arrays, and refuses any that OpenCL does not define.

use super::{Image, Kind, Layout, Object, Part, Pitches, Step, Transfers};
use anyhow::{Context, Result, bail, ensure};

/// Bounds every number in a scenario, so that no product overflows.
const LARGEST: usize = 1 << 16;
const MOST: usize = 256;

/// The host's side of one transfer.
#[derive(Default)]
pub(super) struct Traffic {
    /// What the host's memory holds before: the data to write, or the pattern to fill with.
    pub given: Vec<u8>,
    /// What a read leaves in that memory, or what a map shows.
    pub expected: Vec<u8>,
}

/// What a right driver does with a scenario.
pub(in crate::generate) struct Prediction {
    /// By object: the memory to create it from, and its final contents.
    pub(super) objects: Vec<Traffic>,
    pub(super) steps: Vec<Traffic>,
}

/// Bytes that differ from their neighbours, and from those of another `salt`.
fn noise(salt: usize, length: usize) -> Vec<u8> {
    (0..length).map(|index| (index + index / 256 * 7 + salt * 37 + 1) as u8).collect()
}

fn gather(bytes: &[u8], offsets: &[usize]) -> Vec<u8> {
    offsets.iter().map(|&offset| bytes[offset]).collect()
}

fn scatter(bytes: &mut [u8], offsets: &[usize], values: impl IntoIterator<Item = u8>) {
    offsets.iter().zip(values).for_each(|(&offset, value)| bytes[offset] = value);
}

impl Layout {
    /// The offset of each byte of `region`, and the size of the whole slices that hold them.
    fn offsets(self, region: [usize; 3]) -> Result<(Vec<usize>, usize)> {
        let Self { origin, pitches } = self;
        let numbers = [region, origin, [pitches.row, pitches.slice, 0]];
        ensure!(numbers.as_flattened().iter().all(|&number| number <= LARGEST), "a number is over {LARGEST}");
        ensure!(!region.contains(&0), "a region is empty");
        let row = if pitches.row == 0 { region[0] } else { pitches.row };
        let slice = if pitches.slice == 0 { row * region[1] } else { pitches.slice };
        ensure!(
            row >= region[0] && slice >= row * region[1] && slice % row == 0,
            "the pitches do not fit the region"
        );
        let start = origin[2] * slice + origin[1] * row + origin[0];
        let end = start + region[2] * slice;
        ensure!(end <= LARGEST, "a region spans over {LARGEST} bytes");
        let rows = (0..region[2]).flat_map(|z| (0..region[1]).map(move |y| start + z * slice + y * row));
        Ok((rows.flat_map(|first| first..first + region[0]).collect(), end))
    }
}

impl Image {
    /// Like [`Layout::offsets`], for pixels of this image in host memory.
    pub(super) fn host_offsets(&self, region: [usize; 3], pitches: Pitches) -> Result<(Vec<usize>, usize)> {
        ensure!(pitches.slice == 0 || self.kind.has_slices(), "this image has no slice pitch");
        ensure!(pitches.row.is_multiple_of(self.pixel_bytes()), "a row pitch splits a pixel");
        Layout { origin: [0; 3], pitches }.offsets(self.in_bytes(region))
    }

    /// A region as bytes, rows and slices. Each layer of a 1D array is a slice.
    pub(super) fn in_bytes(&self, [width, height, depth]: [usize; 3]) -> [usize; 3] {
        let width = width.saturating_mul(self.pixel_bytes());
        if self.kind == Kind::Array1d { [width, 1, height] } else { [width, height, depth] }
    }
}

/// Bytes of the object that owns them: a sub-buffer's are its parent's.
struct Located {
    root: usize,
    offsets: Vec<usize>,
}

impl Transfers {
    pub(in crate::generate) fn predict(&self) -> Result<Prediction> {
        ensure!(
            (1..=MOST).contains(&self.objects.len()) && self.steps.len() <= MOST,
            "there may be 1 to {MOST} objects, and as many steps"
        );
        let (mut objects, mut memory) = (Vec::new(), Vec::new());
        for index in 0..self.objects.len() {
            let (given, contents) = self.create(index).with_context(|| format!("object {index}"))?;
            objects.push(Traffic { given, ..Traffic::default() });
            memory.push(contents);
        }
        let steps = self.steps.iter().enumerate();
        let steps = steps.map(|(index, &step)| {
            self.apply(step, index, &mut memory).with_context(|| format!("step {index}"))
        });
        let steps = steps.collect::<Result<_>>()?;
        for (index, object) in objects.iter_mut().enumerate() {
            let Located { root, offsets } = self.locate(self.whole(index))?;
            object.expected = gather(&memory[root], &offsets);
        }
        Ok(Prediction { objects, steps })
    }

    pub(super) fn whole(&self, object: usize) -> Part {
        match self.objects[object] {
            Object::Buffer { bytes, .. } | Object::SubBuffer { bytes, .. } => {
                Part::Range { object, offset: 0, bytes }
            }
            Object::Image(image) => Part::Pixels { object, origin: [0; 3], region: image.size },
        }
    }

    /// The host memory that the object is made from, and its contents without padding.
    fn create(&self, index: usize) -> Result<(Vec<u8>, Vec<u8>)> {
        Ok(match self.objects[index] {
            Object::Buffer { bytes, .. } => {
                ensure!((1..=LARGEST).contains(&bytes), "a buffer holds 1 to {LARGEST} bytes");
                (noise(index, bytes), noise(index, bytes))
            }
            Object::SubBuffer { parent, origin, bytes } => {
                let Some(&Object::Buffer { bytes: room, .. }) = self.objects[..index].get(parent) else {
                    bail!("the parent is not an earlier buffer")
                };
                ensure!(bytes > 0 && origin.saturating_add(bytes) <= room, "it does not fit its parent");
                Default::default()
            }
            Object::Image(image) => {
                ensure!([1, 2, 4].contains(&image.channel_bytes), "a channel has 1, 2 or 4 bytes");
                ensure!(
                    image.size[image.kind.axes()..].iter().all(|&size| size == 1),
                    "it has too many dimensions"
                );
                ensure!(
                    image.kind != Kind::Image3d || image.size[2] > 1,
                    "early versions need a depth over 1"
                );
                let (offsets, length) = image.host_offsets(image.size, image.pitches)?;
                let given = noise(index, length);
                let contents = gather(&given, &offsets);
                (given, contents)
            }
        })
    }

    fn locate(&self, part: Part) -> Result<Located> {
        let object = *self.objects.get(part.object()).context("there is no such object")?;
        let (root, start, room) = match (object, part) {
            (Object::Image(image), Part::Pixels { origin, region, .. }) => {
                let inside = |axis: usize| origin[axis].saturating_add(region[axis]) <= image.size[axis];
                ensure!((0..3).all(inside), "the region is out of bounds");
                let pixel = image.pixel_bytes();
                let pitches =
                    Pitches { row: image.size[0] * pixel, slice: image.size[0] * pixel * image.size[1] };
                let layout = Layout { origin: [origin[0] * pixel, origin[1], origin[2]], pitches };
                let (offsets, _) = layout.offsets([region[0] * pixel, region[1], region[2]])?;
                return Ok(Located { root: part.object(), offsets });
            }
            (Object::Image(_), _) | (_, Part::Pixels { .. }) => bail!("the object is of another type"),
            (Object::Buffer { bytes, .. }, _) => (part.object(), 0, bytes),
            (Object::SubBuffer { parent, origin, bytes }, _) => (parent, origin, bytes),
        };
        let (offsets, _) = match part {
            Part::Range { offset, bytes, .. } => {
                Layout { origin: [offset, 0, 0], ..Layout::default() }.offsets([bytes, 1, 1])?
            }
            Part::Rectangle { layout, region, .. } => layout.offsets(region)?,
            Part::Pixels { .. } => unreachable!("handled above"),
        };
        ensure!(offsets.last().is_some_and(|&last| last < room), "the region is out of bounds");
        Ok(Located { root, offsets: offsets.into_iter().map(|offset| start + offset).collect() })
    }

    pub(super) fn image(&self, part: Part) -> Option<Image> {
        if let Object::Image(image) = self.objects[part.object()] { Some(image) } else { None }
    }

    fn host_offsets(&self, part: Part, host: Layout) -> Result<(Vec<usize>, usize)> {
        match (part, self.image(part)) {
            (Part::Rectangle { region, .. }, _) => host.offsets(region),
            (Part::Range { bytes, .. }, _) if host == Layout::default() => host.offsets([bytes, 1, 1]),
            (Part::Pixels { region, .. }, Some(image)) if host.origin == [0; 3] => {
                // The text steps from layer to layer by the slice pitch; every known driver, by the row pitch.
                let Pitches { row, slice } = host.pitches;
                ensure!(
                    image.kind != Kind::Array1d || slice == 0 || slice == row,
                    "the layers' pitch is disputed"
                );
                image.host_offsets(region, host.pitches)
            }
            _ => bail!("this function takes no such host layout"),
        }
    }

    fn apply(&self, step: Step, index: usize, memory: &mut [Vec<u8>]) -> Result<Traffic> {
        step.function().context("OpenCL has no such function")?;
        let salt = self.objects.len() + index;
        let (Step::Read { from: part, .. }
        | Step::Write { to: part, .. }
        | Step::Fill { to: part, .. }
        | Step::Copy { to: part, .. }
        | Step::Map { part, .. }) = step;
        let target = self.locate(part)?;
        let before = gather(&memory[target.root], &target.offsets);
        let mut traffic = Traffic::default();
        let after = match step {
            Step::Read { host, .. } => {
                let (offsets, length) = self.host_offsets(part, host)?;
                traffic = Traffic { given: noise(salt, length), expected: noise(salt, length) };
                scatter(&mut traffic.expected, &offsets, before.iter().copied());
                before
            }
            Step::Write { host, .. } => {
                let (offsets, length) = self.host_offsets(part, host)?;
                traffic.given = noise(salt, length);
                gather(&traffic.given, &offsets)
            }
            Step::Fill { pattern_bytes, .. } => {
                let fits = match part {
                    Part::Range { offset, bytes, .. } => {
                        [offset, bytes].iter().all(|it| it.is_multiple_of(pattern_bytes))
                    }
                    _ => self.image(part).is_some_and(|image| image.pixel_bytes() == pattern_bytes),
                };
                ensure!(
                    fits && pattern_bytes.is_power_of_two() && pattern_bytes <= 128,
                    "the pattern does not fit"
                );
                traffic.given = noise(salt, pattern_bytes);
                traffic.given.repeat(before.len() / pattern_bytes)
            }
            Step::Copy { from, to } => {
                let source = self.locate(from)?;
                self.check_copy((from, &source), (to, &target))?;
                gather(&memory[source.root], &source.offsets)
            }
            Step::Map { access, .. } => {
                let given =
                    if access == super::Access::Read { before.clone() } else { noise(salt, before.len()) };
                traffic = Traffic { given: given.clone(), expected: before };
                given
            }
        };
        scatter(&mut memory[target.root], &target.offsets, after);
        Ok(traffic)
    }

    fn check_copy(&self, (from, source): (Part, &Located), (to, target): (Part, &Located)) -> Result<()> {
        ensure!(source.offsets.len() == target.offsets.len(), "the two sides differ in size");
        match (from, to) {
            (Part::Pixels { region, .. }, Part::Pixels { region: other, .. }) => {
                ensure!(region == other, "the regions differ");
                // Whether layers and rows are "the same dimensions" is not said.
                let counts_layers = |part| self.image(part).is_some_and(|image| image.kind == Kind::Array1d);
                ensure!(
                    region[1] == 1 || counts_layers(from) == counts_layers(to),
                    "layers are copied to or from rows"
                );
                ensure!(
                    source.root != target.root
                        || !target.offsets.iter().any(|it| source.offsets.binary_search(it).is_ok()),
                    "the regions overlap"
                );
                return Ok(());
            }
            (
                Part::Rectangle { region, layout, .. },
                Part::Rectangle { region: other, layout: other_layout, .. },
            ) => {
                ensure!(region == other, "the regions differ");
                ensure!(
                    from.object() != to.object() || layout.pitches == other_layout.pitches,
                    "the pitches differ"
                );
            }
            _ => {}
        }
        // Two objects over the same bytes may not meet in one copy, wherever the regions lie.
        let apart = |a: &Located, b: &Located| {
            a.root != b.root || a.offsets.last() < b.offsets.first() || b.offsets.last() < a.offsets.first()
        };
        let legal = match from.object() == to.object() {
            true => apart(source, target),
            false => apart(&self.locate(self.whole(from.object()))?, &self.locate(self.whole(to.object()))?),
        };
        ensure!(legal, "the two sides overlap");
        Ok(())
    }
}
