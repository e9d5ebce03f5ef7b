# YOLOv8n-obb without its coarsest level. The locator is shown cards at most 60 px wide,
# which strides 8 and 16 cover, and so it has a quarter of the weights.
nc: 1
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, C2f, [32, True]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 2, C2f, [64, True]] # 4: stride 8
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 2, C2f, [128, True]]
  - [-1, 1, SPPF, [96, 3]] # 7: stride 16
head:
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, C2f, [48]] # 10
  - [-1, 1, Conv, [48, 3, 2]]
  - [[-1, 7], 1, Concat, [1]]
  - [-1, 1, C2f, [96]] # 13
  - [[10, 13], 1, OBB, [nc, 1]]
