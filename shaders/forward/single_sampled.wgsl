alias ColorTarget = texture_2d<f32>;
alias DepthTarget = texture_depth_2d;
alias IdTarget = texture_2d<u32>;
