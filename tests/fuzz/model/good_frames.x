xof 0303txt 0032
Frame root { FrameTransformMatrix { 2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1;; }
Mesh { 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 2; 3;0,1,2;, 4;3,2,1,0;;
MeshNormals { 1; 0;0;-1;; 2; 3;0,0,0;, 4;0,0,0,0;; }
MeshTextureCoords { 4; .1;.9;, .2;.1;, .8;.1;, .9;.9;; }
MeshMaterialList { 3; 2; 0, 2;; { named } } SkinWeights { "bone"; 1; 0; 1; } } }
AnimationSet { Animation { { root } AnimationKey { 0; 0; } } }
