alias ColorTarget = texture_multisampled_2d<f32>;
alias DepthTarget = texture_depth_multisampled_2d;
alias IdTarget = texture_multisampled_2d<u32>;
