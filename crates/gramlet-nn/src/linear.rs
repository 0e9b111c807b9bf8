//! A matrix product with a bias, in f32 or int8.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

use crate::math::{min_max, stir, vectorised};
use crate::quantised::Scales;
#[cfg(target_arch = "x86_64")]
use crate::x86::X86;

const SHAPES_FIT: &str = "shapes were checked when the weights were loaded";

/// Maps rows of inputs to rows of outputs.
pub struct Linear {
    inputs: usize,
    bias: Vec<f32>,
    kernel: Kernel,
}

enum Kernel {
    Float(PackedBMatrix<f32>),
    Int8(Int8Weights, Scales),
}

/// Weights with a row of `i8` for each output: most often a mapped part of a file.
pub(crate) type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// Both give the same integers.
enum Int8Weights {
    General(PackedBMatrix<i8>),
    #[cfg(target_arch = "x86_64")]
    X86(X86, Bytes),
}

impl Int8Weights {
    fn new(weights: Bytes, inputs: usize) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = X86::available(inputs).next() {
            return Self::X86(kernel, weights);
        }
        Self::general(bytemuck::cast_slice((*weights).as_ref()), inputs)
    }

    fn general(weights: &[i8], inputs: usize) -> Self {
        let matrix = Matrix::from_data([weights.len() / inputs, inputs], weights).transposed();
        Self::General(GemmExecutor::<u8, i8, i32>::new().prepack_b(matrix))
    }

    fn multiply(&self, shape: [usize; 2], bytes: &[u8], result: &mut [f32], finish: impl Finish) {
        match self {
            Self::General(weights) => {
                let rows = GemmInputA::Unpacked(Matrix::from_data(shape, bytes));
                let cells = bytemuck::cast_slice_mut(result);
                GemmExecutor::<u8, i8, i32>::new()
                    .gemm(
                        cells,
                        rows,
                        GemmInputB::Packed(weights),
                        GemmOptions::default(),
                    )
                    .expect(SHAPES_FIT);
                let mut sums = vec![0; weights.cols()];
                for (row, result) in result.chunks_exact_mut(sums.len()).enumerate() {
                    sums.copy_from_slice(bytemuck::cast_slice(result));
                    finish(row, 0, &sums, result);
                }
            }
            #[cfg(target_arch = "x86_64")]
            Self::X86(kernel, weights) => {
                kernel.multiply(bytes, (**weights).as_ref(), result, finish)
            }
        }
    }
}

/// Given a row's number, an output's, and the row's sums from that output on, fills a part of the
/// row of results.
pub(crate) trait Finish: Fn(usize, usize, &[i32], &mut [f32]) + Sync {}
impl<F: Fn(usize, usize, &[i32], &mut [f32]) + Sync> Finish for F {}

/// Buffers that successive products reuse.
#[derive(Default)]
pub struct Scratch {
    balanced: Vec<f32>,
    bytes: Vec<u8>,
    rows: Vec<RowScale>,
}

/// How a row's bytes stand for its floats.
struct RowScale {
    step: f32,
    zero_point: f32,
}

/// The first `length` items of a buffer that only ever grows.
pub(crate) fn room<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

impl Linear {
    /// An f32 layer, from weights with a row for each output.
    pub fn new(weights: &[f32], bias: Vec<f32>) -> Self {
        let inputs = weights.len() / bias.len();
        let matrix = Matrix::from_data([bias.len(), inputs], weights).transposed();
        let packed = GemmExecutor::<f32>::new().prepack_b(matrix);
        Self {
            inputs,
            bias,
            kernel: Kernel::Float(packed),
        }
    }

    /// An int8 layer.
    pub(crate) fn int8(weights: Bytes, scales: Scales, bias: Vec<f32>) -> Self {
        let inputs = scales.centre.len();
        let packed = Int8Weights::new(weights, inputs);
        Self {
            inputs,
            bias,
            kernel: Kernel::Int8(packed, scales),
        }
    }

    /// The length of an output row.
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// About the fewest rows with which the kernel reaches its speed.
    pub(crate) fn best_rows(&self) -> usize {
        match &self.kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Int8(Int8Weights::X86(kernel, _), _) => kernel.best_rows(),
            _ => 192,
        }
    }

    /// Maps the rows of `input`. The result lies at the start of `buffer`.
    pub fn apply<'a>(
        &self,
        input: &[f32],
        buffer: &'a mut Vec<f32>,
        scratch: &mut Scratch,
    ) -> &'a mut [f32] {
        let output = room(buffer, input.len() / self.inputs * self.outputs());
        self.apply_into(input, output, scratch);
        output
    }

    pub(crate) fn apply_into(&self, input: &[f32], output: &mut [f32], scratch: &mut Scratch) {
        let shape = [input.len() / self.inputs, self.inputs];
        match &self.kernel {
            Kernel::Float(weights) => {
                let rows = GemmInputA::Unpacked(Matrix::from_data(shape, input));
                let options = GemmOptions {
                    bias: Some(BiasVector::Row(&self.bias)),
                    ..Default::default()
                };
                GemmExecutor::<f32>::new()
                    .gemm(output, rows, GemmInputB::Packed(weights), options)
                    .expect(SHAPES_FIT);
            }
            Kernel::Int8(weights, scales) => {
                scratch.quantise(input, scales);
                let bytes = &scratch.bytes[..input.len()];
                let finish = |row: usize, first, sums: &[i32], output: &mut [f32]| {
                    self.rescale(scales, &scratch.rows[row], first, sums, output);
                };
                weights.multiply(shape, bytes, output, finish);
            }
        }
    }

    /// Turns a row's sums from output `first` on into floats.
    fn rescale(
        &self,
        scales: &Scales,
        row: &RowScale,
        first: usize,
        sums: &[i32],
        output: &mut [f32],
    ) {
        let columns = scales.steps[first..]
            .iter()
            .zip(&scales.sums[first..])
            .zip(&self.bias[first..]);
        let RowScale {
            step: row_step,
            zero_point,
        } = *row;
        vectorised(
            #[inline(always)]
            || {
                for ((cell, &sum), ((step, weights), bias)) in
                    output.iter_mut().zip(sums).zip(columns)
                {
                    *cell = (sum as f32 - zero_point * weights) * (step * row_step) + bias;
                }
            },
        );
    }
}

impl Scratch {
    /// Gives each row its own step and zero point, so that no row affects another.
    fn quantise(&mut self, input: &[f32], scales: &Scales) {
        // Adding 2^23 leaves a float's rounded value in its lowest bits. Unlike `as`, that
        // vectorises.
        const ROUNDER: f32 = 8_388_608.0;
        let width = scales.centre.len();
        let balanced = room(&mut self.balanced, width);
        let bytes = room(&mut self.bytes, input.len());
        self.rows.clear();
        vectorised(
            #[inline(always)]
            || {
                for (row, bytes) in input.chunks_exact(width).zip(bytes.chunks_exact_mut(width)) {
                    let channels = row.iter().zip(&scales.centre).zip(&scales.balance);
                    for (balanced, ((value, centre), balance)) in balanced.iter_mut().zip(channels)
                    {
                        *balanced = (value - centre) * balance;
                    }
                    stir(balanced);
                    let (min, max) = min_max(balanced);
                    // 254 steps leave one spare for rounding the zero point up.
                    let step = ((max.max(0.0) - min.min(0.0)) / 254.0).max(f32::MIN_POSITIVE);
                    let zero_point = (-min.min(0.0) / step).ceil();
                    let (factor, offset) = (step.recip(), zero_point + ROUNDER);
                    for (byte, value) in bytes.iter_mut().zip(&*balanced) {
                        *byte = (value * factor + offset).to_bits() as u8;
                    }
                    self.rows.push(RowScale { step, zero_point });
                }
            },
        );
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::quantised::Quantised;
    use crate::weights::Tensor;

    const INPUTS: usize = 304;
    const OUTPUTS: usize = 37;

    /// A layer in both precisions, and input rows whose first channel is an outlier.
    fn fixture() -> (Linear, Linear, Vec<f32>) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut draw = |count| (0..count).map(|_| random.f32() - 0.5).collect::<Vec<_>>();
        let weights = Tensor {
            shape: vec![OUTPUTS, INPUTS],
            values: draw(OUTPUTS * INPUTS),
        };
        let (bias, mut rows) = (draw(OUTPUTS), draw(50 * INPUTS));
        rows.iter_mut()
            .step_by(INPUTS)
            .for_each(|value| *value = 200.0 + *value * 4.0);
        let quantised = Quantised::new(&weights, &bias, &rows);
        let bytes = Box::new(bytemuck::cast_slice(&quantised.weights).to_vec());
        let int8 = Linear::int8(bytes, quantised.scales, quantised.bias);
        (Linear::new(&weights.values, bias), int8, rows)
    }

    pub fn as_floats(_: usize, _: usize, sums: &[i32], result: &mut [f32]) {
        for (cell, &sum) in result.iter_mut().zip(sums) {
            *cell = sum as f32;
        }
    }

    /// What every int8 kernel must give.
    pub fn plain_product(bytes: &[u8], weights: &[i8], inputs: usize) -> Vec<f32> {
        let dot = |row: &[u8], weights: &[i8]| {
            let terms = row.iter().zip(weights);
            let products = terms.map(|(&byte, &weight)| i32::from(byte) * i32::from(weight));
            products.sum::<i32>() as f32
        };
        bytes
            .chunks(inputs)
            .flat_map(|row| weights.chunks(inputs).map(move |weights| dot(row, weights)))
            .collect()
    }

    fn apply(layer: &Linear, rows: &[f32]) -> Vec<f32> {
        layer
            .apply(rows, &mut Vec::new(), &mut Scratch::default())
            .to_vec()
    }

    #[test]
    fn int8_stays_near_f32_despite_an_outlier_channel() {
        let (float, int8, rows) = fixture();
        for (exact, near) in apply(&float, &rows).iter().zip(apply(&int8, &rows)) {
            assert!((exact - near).abs() < 0.2, "{exact} against {near}");
        }
    }

    #[test]
    fn each_kernel_gives_the_exact_integers() {
        let mut random = fastrand::Rng::with_seed(4);
        let weights = Vec::from_iter((0..OUTPUTS * INPUTS).map(|_| random.i8(-15..=15)));
        let bytes = Vec::from_iter((0..13 * INPUTS).map(|_| random.u8(..)));
        let own = Int8Weights::new(Box::new(bytemuck::cast_slice(&weights).to_vec()), INPUTS);
        for kernel in [own, Int8Weights::general(&weights, INPUTS)] {
            let mut sums = vec![7.0; 13 * OUTPUTS];
            kernel.multiply([13, INPUTS], &bytes, &mut sums, as_floats);
            assert_eq!(sums, plain_product(&bytes, &weights, INPUTS));
        }
    }

    #[test]
    fn a_row_does_not_depend_on_its_batch() {
        let (float, int8, rows) = fixture();
        for layer in [float, int8] {
            let alone: Vec<f32> = rows
                .chunks(INPUTS)
                .flat_map(|row| apply(&layer, row))
                .collect();
            assert_eq!(alone, apply(&layer, &rows));
            assert!(apply(&layer, &[]).is_empty());
        }
    }
}
