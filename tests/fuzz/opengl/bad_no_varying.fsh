varying vec2 uv;
void main() { gl_FragColor = uv.xyxy; }
