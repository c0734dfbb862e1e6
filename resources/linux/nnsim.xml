<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-nnsim">
    <comment>nnsim document</comment>
    <comment xml:lang="zh_CN">nnsim 文档</comment>
    <sub-class-of type="application/json"/>
    <icon name="nnsim"/>
    <glob pattern="*.nnsim"/>
  </mime-type>
</mime-info>
