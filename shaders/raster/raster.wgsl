// The compute rasteriser. A thread draws a small triangle whole, or a strip of a thin one, with atomics. The others are
// sorted into bins, and each bin is then drawn by a workgroup with a thread for each pixel (Molnar et al. 1994, "A Sorting
// Classification of Parallel Rendering").
//
// The module says what becomes of a covered pixel. It provides these:
//   IS_OPAQUE                            Whether a triangle without inputs hides those behind it.
//   FragmentInputs, fragmentInputsOf     All that it needs of a triangle besides the Setup.
//   hasInputs, INPUT_ROWS                Whether a record needs those, and their size there.
//   storeInputs, loadInputs              Their way into and out of a record.
//   beginTriangle, emit                  For a triangle that one thread draws.
//   beginPixel, emitInBin, endPixel      For a pixel of a bin, which no other thread touches.
//   hiddenBelow, isContested             The depth below which nothing shows there; whether to draw it again for ties.
// It also adds to_hardware.wgsl or all_in_compute.wgsl.

#include "raster/draw_bins.wgsl"
#include "raster/draw_triangles.wgsl"
