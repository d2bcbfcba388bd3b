// Which of a dispatch's views a thread works for. There is one, unless multiview/ replaces this file.

const viewIndex = 0u;

fn selectView(index: u32) {
}
