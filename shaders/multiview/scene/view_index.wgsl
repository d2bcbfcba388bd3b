// Which of a dispatch's views a thread works for. src/render/views/multiview_shaders.cpp makes `view` and `frame` follow it.

var<private> viewIndex: u32;

fn selectView(index: u32) {
    viewIndex = index;
}
