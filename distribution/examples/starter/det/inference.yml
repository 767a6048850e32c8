Global:
  model_name: starter_det
PreProcess:
  transform_ops:
  - DecodeImage: {img_mode: BGR, channel_first: false}
  - DetResizeForTest: null
  - NormalizeImage: {mean: [0.5, 0.5, 0.5], std: [0.5, 0.5, 0.5], scale: 1./255., order: hwc}
  - ToCHWImage: null
PostProcess:
  name: DBPostProcess
  max_candidates: 3000
