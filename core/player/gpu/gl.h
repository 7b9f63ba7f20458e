// The functions of OpenGL that this folder calls. Each is a pointer, which `tb_gpu_start` fills.
// To call another, add it to the list.
#pragma once

// Or on Windows the header would bring in all of the system's.
#define APIENTRY
#include <GL/glcorearb.h>

// clang-format off
#define TB_GL_FUNCTIONS(X) \
  X(ACTIVETEXTURE, glActiveTexture) \
  X(ATTACHSHADER, glAttachShader) \
  X(BINDBUFFER, glBindBuffer) \
  X(BINDFRAMEBUFFER, glBindFramebuffer) \
  X(BINDRENDERBUFFER, glBindRenderbuffer) \
  X(BINDSAMPLER, glBindSampler) \
  X(BINDTEXTURE, glBindTexture) \
  X(BINDVERTEXARRAY, glBindVertexArray) \
  X(BLENDFUNCSEPARATE, glBlendFuncSeparate) \
  X(BLITFRAMEBUFFER, glBlitFramebuffer) \
  X(BUFFERDATA, glBufferData) \
  X(CHECKFRAMEBUFFERSTATUS, glCheckFramebufferStatus) \
  X(CLEAR, glClear) \
  X(CLEARCOLOR, glClearColor) \
  X(COMPILESHADER, glCompileShader) \
  X(CREATEPROGRAM, glCreateProgram) \
  X(CREATESHADER, glCreateShader) \
  X(CULLFACE, glCullFace) \
  X(DELETEBUFFERS, glDeleteBuffers) \
  X(DELETEFRAMEBUFFERS, glDeleteFramebuffers) \
  X(DELETEPROGRAM, glDeleteProgram) \
  X(DELETERENDERBUFFERS, glDeleteRenderbuffers) \
  X(DELETESHADER, glDeleteShader) \
  X(DELETETEXTURES, glDeleteTextures) \
  X(DELETEVERTEXARRAYS, glDeleteVertexArrays) \
  X(DEPTHFUNC, glDepthFunc) \
  X(DEPTHMASK, glDepthMask) \
  X(DISABLE, glDisable) \
  X(DRAWARRAYS, glDrawArrays) \
  X(DRAWBUFFER, glDrawBuffer) \
  X(DRAWELEMENTS, glDrawElements) \
  X(DRAWELEMENTSINSTANCED, glDrawElementsInstanced) \
  X(ENABLE, glEnable) \
  X(ENABLEVERTEXATTRIBARRAY, glEnableVertexAttribArray) \
  X(FRAMEBUFFERRENDERBUFFER, glFramebufferRenderbuffer) \
  X(FRAMEBUFFERTEXTURE2D, glFramebufferTexture2D) \
  X(FRONTFACE, glFrontFace) \
  X(GENBUFFERS, glGenBuffers) \
  X(GENFRAMEBUFFERS, glGenFramebuffers) \
  X(GENRENDERBUFFERS, glGenRenderbuffers) \
  X(GENSAMPLERS, glGenSamplers) \
  X(GENTEXTURES, glGenTextures) \
  X(GENVERTEXARRAYS, glGenVertexArrays) \
  X(GENERATEMIPMAP, glGenerateMipmap) \
  X(GETACTIVEUNIFORM, glGetActiveUniform) \
  X(GETINTEGERV, glGetIntegerv) \
  X(GETPROGRAMINFOLOG, glGetProgramInfoLog) \
  X(GETPROGRAMIV, glGetProgramiv) \
  X(GETSHADERINFOLOG, glGetShaderInfoLog) \
  X(GETSHADERIV, glGetShaderiv) \
  X(GETSTRING, glGetString) \
  X(GETUNIFORMLOCATION, glGetUniformLocation) \
  X(GETUNIFORMFV, glGetUniformfv) \
  X(LINEWIDTH, glLineWidth) \
  X(LINKPROGRAM, glLinkProgram) \
  X(MULTIDRAWELEMENTS, glMultiDrawElements) \
  X(PIXELSTOREI, glPixelStorei) \
  X(POLYGONOFFSET, glPolygonOffset) \
  X(READBUFFER, glReadBuffer) \
  X(READPIXELS, glReadPixels) \
  X(RENDERBUFFERSTORAGEMULTISAMPLE, glRenderbufferStorageMultisample) \
  X(SAMPLERPARAMETERF, glSamplerParameterf) \
  X(SAMPLERPARAMETERI, glSamplerParameteri) \
  X(SCISSOR, glScissor) \
  X(SHADERSOURCE, glShaderSource) \
  X(TEXIMAGE2D, glTexImage2D) \
  X(TEXPARAMETERI, glTexParameteri) \
  X(TEXPARAMETERIV, glTexParameteriv) \
  X(TEXSUBIMAGE2D, glTexSubImage2D) \
  X(UNIFORM1F, glUniform1f) \
  X(UNIFORM1FV, glUniform1fv) \
  X(UNIFORM1I, glUniform1i) \
  X(UNIFORM1IV, glUniform1iv) \
  X(UNIFORM2F, glUniform2f) \
  X(UNIFORM2FV, glUniform2fv) \
  X(UNIFORM2IV, glUniform2iv) \
  X(UNIFORM3F, glUniform3f) \
  X(UNIFORM3FV, glUniform3fv) \
  X(UNIFORM3IV, glUniform3iv) \
  X(UNIFORM4FV, glUniform4fv) \
  X(UNIFORM4IV, glUniform4iv) \
  X(UNIFORMMATRIX2FV, glUniformMatrix2fv) \
  X(UNIFORMMATRIX3FV, glUniformMatrix3fv) \
  X(UNIFORMMATRIX4FV, glUniformMatrix4fv) \
  X(USEPROGRAM, glUseProgram) \
  X(VERTEXATTRIBDIVISOR, glVertexAttribDivisor) \
  X(VERTEXATTRIBPOINTER, glVertexAttribPointer) \
  X(VIEWPORT, glViewport)
// clang-format on

#define TB_GL_DECLARE(type, name) extern PFNGL##type##PROC name;
TB_GL_FUNCTIONS(TB_GL_DECLARE)
