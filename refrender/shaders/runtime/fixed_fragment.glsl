// What OpenGL does with a fragment where there is no shader.

uniform sampler2D gtexture;
uniform sampler2D lightmap;

void main() {
    vec4 colour = gl_Color * texture2D(gtexture, gl_TexCoord[0].st);
#ifdef LIT
    colour.rgb *= texture2D(lightmap, gl_TexCoord[1].st).rgb;
#endif
#ifdef FOGGED
    float fog = clamp((gl_FogFragCoord - gl_Fog.start) * gl_Fog.scale, 0.0, 1.0);
    colour.rgb = mix(colour.rgb, gl_Fog.color.rgb, fog);
#endif
    gl_FragColor = colour;
}
