// An instance as the view has it. The module declares `instances`.

fn instanceAt(index: u32) -> Instance {
    return instances[index];
}
